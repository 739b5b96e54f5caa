// Starts a sandbox, for the page and for the element alike.

import { render } from "preact";
import { SiteCourse } from "../course/site-course.ts";
import { holdRelease } from "../offline/hold.ts";
import { guardSliders } from "../parameters/slider-guard.ts";
import { messageOf } from "../ui/text.ts";
import { Session } from "./session.ts";
import { openTape } from "./tape.ts";
import { startCore } from "./wasm.ts";

type Show = (session: Session) => void | Promise<void>;

/** Until then, the network is left to the rest of a class that is opening the page together. */
const HOLD_AFTER_MS = 5000;

/** Every sandbox on a page shares one copy of the core, and of the course that it has read. */
let course: Promise<SiteCourse> | undefined;
/** What failed may be in the browser's cache, as a file cut short or a network's sign-in page. */
let cache: RequestCache = "default";

/**
 * Makes a session and hands it to `show`, or says in `root` why it could not and offers to try again.
 * `onRetry` is given each later try, as this returns the first.
 */
export async function start(
  root: HTMLElement,
  show: Show,
  onRetry?: (starting: Promise<Session>) => void,
): Promise<Session> {
  try {
    course ??= SiteCourse.fetch(load());
    const session = new Session(await course);
    empty(root);
    guardSliders(root);
    await show(session);
    return session;
  } catch (error) {
    const retry = (): void => {
      removeEventListener("online", retry);
      empty(root);
      render(
        <p class="loading" role="status">
          Loading Footwork…
        </p>,
        root,
      );
      const starting = start(root, show, onRetry);
      // A failure is on screen.
      starting.catch(() => undefined);
      onRetry?.(starting);
    };
    addEventListener("online", retry);
    empty(root);
    render(
      <div class="loading" role="alert">
        <p>Footwork could not start: {messageOf(error)}. Your link is unchanged.</p>
        <button type="button" onClick={retry}>
          Try again
        </button>
      </div>,
      root,
    );
    throw error;
  }
}

async function load(): Promise<void> {
  if (!globalThis.WebAssembly) throw new Error("it needs a current browser, with WebAssembly");
  try {
    openTape((await startCore(cache)).memory);
    if (import.meta.env.PROD) setTimeout(holdRelease, HOLD_AFTER_MS);
  } catch (error) {
    [course, cache] = [undefined, "reload"];
    const cause =
      error instanceof WebAssembly.CompileError
        ? "arrived damaged, or this browser is too old for it"
        : "could not be downloaded";
    throw new Error(`its WebAssembly ${cause} (${messageOf(error)})`);
  }
}

function empty(root: HTMLElement): void {
  render(null, root);
  root.replaceChildren();
}
