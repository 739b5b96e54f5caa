// `session.imports`: the files that the user has brought, and which of them the run uses.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";
import type { FileRef, Imports } from "../pkg/footwork.js";
import type { Part } from "./pile.ts";
import { forget, keptFiles } from "./store.ts";

const LAST_USE_KEY = "footwork.imports";

export interface FileFacts {
  file: FileRef;
  format: string;
  nodes: number;
  triangles: number;
  clips: { name: string; seconds: number }[];
  /** What was left out. */
  notices: string[];
}

export interface ImportedFile extends FileFacts {
  /** The file as it came, and then its side files. */
  parts: Part[];
  /** Why it will not survive a reload, if it will not. */
  unstored?: string;
}

/** What the file worker is doing. */
export interface Work {
  title: string;
  /** From 0 to 1. */
  share: number;
  cancel(): void;
}

/** Like the core, takes a renamed copy, and any file of the right name where no hash is given. */
export function serves(file: FileRef, wanted: FileRef): boolean {
  return wanted.hash ? file.hash === wanted.hash : file.name === wanted.name;
}

export class Imported {
  /** The latest first. */
  files: ImportedFile[] = [];
  current: Imports = {};
  /** The files that `current` names. */
  needed: FileRef[] = [];
  /** Why some of `current` is not in use, missing files included. */
  problems: string[] = [];
  work: Work | undefined;
  /** What the last import or save could not do. */
  failures: string[] = [];
  /** Until the files of earlier visits are back, none can be called missing. */
  restoring = true;
  readonly restored = this.restore();

  constructor(private readonly session: Session) {}

  get missing(): FileRef[] {
    return this.needed.filter((wanted) => !this.find(wanted));
  }

  find(wanted: FileRef): ImportedFile | undefined {
    return this.files.find(({ file }) => serves(file, wanted));
  }

  /** Runs the same input with these imports, up to the same tick, or changes nothing and returns why not. */
  set(imports: Imports): string[] {
    const problems = this.session.use((core) => core.set_imports(JSON.stringify(imports)));
    if (problems.length > 0) return problems;
    this.follow();
    // The address holds the use too, so a browser that refuses this still reloads as it was.
    store(LAST_USE_KEY, JSON.stringify(this.current));
    this.session.refresh("change", "edit");
    return [];
  }

  /** What the user last chose, if the run has no imports: a lesson or a link may have put it aside. */
  get putAside(): Imports | undefined {
    const text = stored(LAST_USE_KEY);
    if (this.needed.length > 0 || this.files.length === 0 || !text || text === "{}") return undefined;
    try {
      return JSON.parse(text);
    } catch {
      return undefined;
    }
  }

  /** Each file with its model for the core. A run that waited for one of them takes it up. */
  add(arrivals: [ImportedFile, Uint8Array][]): void {
    for (const [added, model] of arrivals) {
      const { name, hash = "" } = added.file;
      for (const known of this.files) if (known.file.hash === hash) this.unshelve(known.file);
      this.session.use((core) => core.shelve(name, hash, model));
      this.files = [added, ...this.files];
    }
    if (arrivals.some(([{ file }]) => this.isUsed(file))) this.session.use((core) => core.recast());
    this.follow();
    this.session.refresh("change");
  }

  /** Takes a file out of the run, the list and the browser's storage. */
  async remove(file: FileRef): Promise<void> {
    const without = (imports: Imports): Imports => ({
      character: imports.character && !names(imports.character, file) ? imports.character : undefined,
      clips: imports.clips?.filter((clip) => !names(clip, file)),
    });
    const { putAside } = this;
    const refused = this.isUsed(file) ? this.set(without(this.current)) : [];
    if (refused.length > 0) return this.fail(refused);
    if (putAside && names(putAside, file)) store(LAST_USE_KEY, "{}");
    this.unshelve(file);
    this.session.emit("change");
    await forget(file);
  }

  isUsed(file: FileRef): boolean {
    return this.needed.some((wanted) => serves(file, wanted));
  }

  fail(failures: string[]): void {
    this.failures = failures;
    this.session.emit("change");
  }

  /** Reads back what the core now holds. */
  follow(): void {
    [this.current, this.needed, this.problems] = JSON.parse(this.session.use((core) => core.imports()));
  }

  private unshelve(file: FileRef): void {
    this.session.use((core) => core.unshelve(file.name, file.hash ?? ""));
    this.files = this.files.filter((known) => known.file !== file);
  }

  private async restore(): Promise<void> {
    const kept = await keptFiles();
    try {
      if (kept.length > 0) await (await import("./intake.ts")).restore(this.session, kept);
    } catch (error) {
      this.failures = [`Your stored files could not be opened: ${error instanceof Error ? error.message : error}`];
    }
    this.restoring = false;
    if (kept.length > 0 || this.needed.length > 0) this.session.emit("change");
  }
}

/** Whether a use names this file anywhere in it, as an additive names its base. */
function names(use: unknown, file: FileRef): boolean {
  if (typeof use !== "object" || use === null) return false;
  return Object.entries(use).some(([key, value]) => (key === "file" ? serves(file, value) : names(value, file)));
}
