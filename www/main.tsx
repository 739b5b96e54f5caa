// The page: one sandbox that fills the window and follows the address.

import { render } from "preact";
import { followAddress } from "./core/address.ts";
import { createApi, type Footwork } from "./core/api.ts";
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
window.footwork = createApi(
  start(root, (session) => {
    const shell = new Shell(root, false);
    document.title = session.study.course.title;
    followAddress(session);
    render(<App session={session} shell={shell} />, root);
    if (import.meta.env.PROD) keepOffline((notice) => shell.update({ notice }));
  }),
);
