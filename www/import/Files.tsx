import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";

export function Files(_: { session: Session; shell: Shell }): JSX.Element | null {
  return null;
}
