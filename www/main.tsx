import { render } from "preact";
import course from "../pkg.json";
import { followAddress } from "./core/address.ts";
import { createApi, type Footwork } from "./core/api.ts";
import { messageOf, Session } from "./core/session.ts";
import init from "./pkg/footwork.js";
import { App } from "./ui/App.tsx";

declare global {
  interface Window {
    footwork: Footwork;
  }
}

async function start(page: HTMLElement): Promise<Session> {
  try {
    await init();
    const session = new Session();
    followAddress(session);
    page.replaceChildren();
    render(<App session={session} root={page} />, page);
    return session;
  } catch (error) {
    page.replaceChildren();
    render(
      <p class="loading" role="alert">
        Footwork could not start: {messageOf(error)}. It needs a current browser with WebAssembly. Your link is still in
        the address bar.
      </p>,
      page,
    );
    throw error;
  }
}

document.title = course.title;
window.footwork = createApi(start(document.getElementById("page") ?? document.body));
