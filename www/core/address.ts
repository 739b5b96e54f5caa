// Keeps the address and the session in step, in both directions.

import { answerLink } from "../class/handout.ts";
import type { Session } from "./session.ts";

/** Safari refuses more than about three address changes a second. */
const PAUSE_MS = 350;
/** Whether an edit is waiting for that pause to end. */
let stale = false;

/** Shows a link in the address bar without opening it. */
export function showAddress(fragment: string): void {
  stale = false;
  history.replaceState(null, "", new URL(fragment, location.href));
}

export function followAddress(session: Session): void {
  let resting: ReturnType<typeof setTimeout> | undefined;

  const write = (): void => {
    stale = resting !== undefined;
    if (stale || session.crash) return;
    // Students hand in what the address bar holds, and reload it.
    showAddress(answerLink(session) ?? session.settingsLink());
    resting = setTimeout(() => {
      resting = undefined;
      if (stale) write();
    }, PAUSE_MS);
  };
  const read = (): void => {
    stale = false;
    session.visit(location.hash);
  };

  session.on("edit", write);
  addEventListener("hashchange", ({ newURL }) => {
    // A waiting edit may have overwritten the new address before this event arrived.
    if (location.href !== newURL) showAddress(newURL);
    if (session.crash) location.reload();
    else session.attempt(read);
  });
  session.attempt(read);
}
