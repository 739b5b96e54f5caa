// Keeps the address and the session in step, in both directions.

import type { Session } from "./session.ts";

/** Safari refuses more than about three address changes a second. */
const PAUSE_MS = 350;

export function absolute(fragment: string): string {
  return new URL(fragment, location.href).href;
}

export function followAddress(session: Session): void {
  let resting: ReturnType<typeof setTimeout> | undefined;
  let stale = false;

  const write = (): void => {
    stale = resting !== undefined;
    if (stale || session.crash) return;
    history.replaceState(null, "", absolute(session.settingsLink()));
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
  addEventListener("hashchange", () => (session.crash ? location.reload() : session.attempt(read)));
  session.attempt(read);
}
