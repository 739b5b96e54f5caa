// The page: one sandbox that fills the window and follows the address.

import { render } from "preact";
import { followAddress } from "./core/address.ts";
import { createApi, type Footwork } from "./core/api.ts";
import type { Session } from "./core/session.ts";
import { Shell } from "./core/shell.ts";
import { start } from "./core/start.tsx";
import { keepOffline } from "./offline/register.ts";
import { App } from "./ui/App.tsx";
import "./element.tsx";

declare global {
  interface Window {
    footwork: Footwork;
  }
}

const root = document.getElementById("page") ?? document.body;

async function show(session: Session): Promise<void> {
  const shell = new Shell(root, false);
  session.tell = (notice) => shell.update({ notice });
  document.title = session.study.course.title;
  await followAddress(session);
  render(<App session={session} shell={shell} />, root);
  if (import.meta.env.PROD) keepOffline((notice) => shell.update({ notice }));
}

function offer(starting: Promise<Session>): void {
  window.footwork = createApi(starting);
  // The page says why it could not start. `ready` still rejects for whoever waits on it.
  window.footwork.ready.catch(console.error);
}

offer(start(root, show, offer));
