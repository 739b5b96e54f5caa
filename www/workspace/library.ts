// Small parts that all of a browser's projects share, each under a key of its own so that tabs do not collide.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";
import type { Holder } from "./workspace.ts";

export class Library implements Holder {
  readonly prefix = "footwork.";
  /** What the browser refused to store. */
  private readonly unstored = new Map<string, string | null>();

  constructor(private readonly session: Session) {}

  read(name: string): string | null {
    return (this.unstored.has(name) ? this.unstored.get(name) : stored(name)) ?? null;
  }

  write(name: string, text: string | null): void {
    const refusal = store(name, text);
    if (refusal && this.unstored.size === 0) this.session.tell(`${refusal}, so other projects will not see this.`);
    if (refusal) this.unstored.set(name, text);
    else this.unstored.delete(name);
  }
}
