import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { FileRef } from "../pkg/footwork.js";

export function Takes(_: { session: Session; shell: Shell; file: FileRef }): JSX.Element | null {
  return null;
}
