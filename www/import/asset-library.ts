// Which of the user's stored files are in the list. Each is a part of the workspace, so removing one can be undone.

import type { Session } from "../core/session.ts";
import type { FileRef } from "../pkg/footwork.js";
import type { Holder } from "../workspace/workspace.ts";
import type { Part } from "./pile.ts";
import { type Kept, keep, keptFiles } from "./store.ts";

const LISTED = "listed";

export class AssetLibrary implements Holder {
  readonly prefix = "file ";
  /** By hash, removed ones included. */
  private readonly kept = new Map<string, Kept>();

  constructor(private readonly session: Session) {}

  /** Those in the list, the earliest first. */
  get listed(): Kept[] {
    return [...this.kept.values()].filter(({ removed }) => !removed).sort((a, b) => a.added - b.added);
  }

  async load(): Promise<void> {
    for (const kept of await keptFiles()) this.kept.set(kept.file.hash ?? "", kept);
  }

  /** Lists a new file. Gives why it was not stored, if it was not. */
  add(file: FileRef, parts: Part[]): Promise<string | undefined> {
    this.session.workspace.remember(this.prefix + file.hash);
    const kept = { file, parts, added: Date.now() };
    this.kept.set(file.hash ?? "", kept);
    return keep(kept);
  }

  remove(file: FileRef): void {
    this.session.workspace.write(this.prefix + file.hash, null);
  }

  /** For a file that no longer opens. */
  discard(file: FileRef): void {
    this.kept.delete(file.hash ?? "");
  }

  /** Lists again the files that a project needs, though another project has removed them. */
  recall(hashes: string[]): void {
    if (hashes.length === 0) return;
    this.session.imports.reopen(() => {
      for (const hash of hashes) this.mark(hash, true);
    });
  }

  read(name: string): string | null {
    const kept = this.kept.get(name.slice(this.prefix.length));
    return kept && !kept.removed ? LISTED : null;
  }

  write(name: string, text: string | null): void {
    const hash = name.slice(this.prefix.length);
    this.mark(hash, text !== null);
    if (text === null) this.session.imports.close(hash);
    else this.session.imports.reopen();
  }

  private mark(hash: string, isListed: boolean): void {
    const kept = this.kept.get(hash);
    if (!kept || isListed === !kept.removed) return;
    kept.removed = isListed ? undefined : Date.now();
    void keep(kept);
  }
}
