// The lessons whose challenges have been passed, as this browser remembers them.

import { store, stored } from "../core/storage.ts";

const KEY = "footwork.passed";

export class Progress {
  /** Held here too, in case the browser refuses to store them. */
  private readonly passed = new Set<string>();

  all(): Set<string> {
    for (const id of stored(KEY)?.split(" ") ?? []) this.passed.add(id);
    return this.passed;
  }

  /** Returns why it was not stored, if it was not. */
  add(id: string): string | undefined {
    if (this.all().has(id)) return undefined;
    const refusal = store(KEY, [...this.passed.add(id)].join(" "));
    return refusal && `${refusal}, so your progress lasts only for this visit.`;
  }
}
