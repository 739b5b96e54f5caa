// Starts a sandbox, for the page and for the element alike.

import { render } from "preact";
import { type Course, fetchCourse } from "../course/course.ts";
import init from "../pkg/footwork.js";
import { messageOf, Session } from "./session.ts";

/** Every sandbox on a page shares one copy of the core, and of the course that it has read. */
let course: Promise<Course> | undefined;

/** Makes a session and hands it to `show`, or says in `root` why it could not. */
export async function start(root: HTMLElement, show: (session: Session) => void | Promise<void>): Promise<Session> {
  try {
    course ??= init().then(fetchCourse);
    const session = new Session(await course);
    root.replaceChildren();
    await show(session);
    return session;
  } catch (error) {
    root.replaceChildren();
    render(
      <p class="loading" role="alert">
        Footwork could not start: {messageOf(error)}. It needs a current browser with WebAssembly. Your link is
        unchanged.
      </p>,
      root,
    );
    throw error;
  }
}
