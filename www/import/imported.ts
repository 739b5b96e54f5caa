// `session.imports`: the files that the user has brought, and which of them the run uses.

import type { Session } from "../core/session.ts";
import {
  add_asset,
  type FileRef,
  type Imports,
  imports_of,
  recast_run,
  remove_asset,
  set_imports,
  type Takes,
  takes_of,
} from "../pkg/footwork.js";
import { messageOf } from "../ui/text.ts";
import { AssetLibrary } from "./asset-library.ts";
import { filesOf, keepOnly, noteChoice, ownImports, serves, usesAll } from "./own.ts";
import type { Part } from "./pile.ts";

interface FileFacts {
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
interface Work {
  title: string;
  /** From 0 to 1. */
  share: number;
  cancel(): void;
}

export class Imported {
  /** The latest first. */
  files: ImportedFile[] = [];
  current: Imports = {};
  /** The files that `current` names. */
  needed: FileRef[] = [];
  /** Why some of `current` is not in use, missing files included. */
  problems: string[] = [];
  /** Motion matching's. */
  takes: Takes = { waiting: [], reports: [] };
  work: Work | undefined;
  /** What the last import or save could not do. */
  failures: string[] = [];
  /** Until the files of earlier visits are back, none can be called missing. */
  restoring = true;
  restored = Promise.resolve();
  readonly assets: AssetLibrary;
  private reading: Promise<void> | undefined;
  private building: Promise<void> | undefined;

  constructor(private readonly session: Session) {
    this.assets = new AssetLibrary(session);
    this.reopen(() => this.assets.load());
  }

  get missing(): FileRef[] {
    return this.needed.filter((wanted) => !this.find(wanted));
  }

  find(wanted: FileRef): ImportedFile | undefined {
    return this.files.find(({ file }) => serves(file, wanted));
  }

  /** The files that the run or the user's own choice names. */
  get inProject(): FileRef[] {
    const wanted = filesOf([this.current, ownImports(this.session)]);
    return this.assets.listed.map(({ file }) => file).filter((file) => wanted.some((each) => serves(file, each)));
  }

  /** Runs the same input with these imports, up to the same tick, or changes nothing and returns why not. */
  set(imports: Imports, label = "Change the character or a clip"): string[] {
    const { session, current } = this;
    return session.workspace.change({ label, touches: ["imports"] }, () => {
      const problems = session.use((core) => set_imports(core, JSON.stringify(imports)));
      if (problems.length > 0) return problems;
      this.follow();
      noteChoice(session, current, this.current);
      return [];
    });
  }

  /** The user's own character and clips, if the run leaves any out: a lesson or a link may have put them aside. */
  get putAside(): Imports | undefined {
    if (this.files.length === 0 || this.session.crash) return undefined;
    const own = keepOnly(ownImports(this.session), (use) => filesOf(use).every((file) => this.find(file)));
    return usesAll(this.current, own) ? undefined : own;
  }

  /** Puts them on once their files are back, unless the user has begun something by then. */
  takeUpOwn(): void {
    const { session } = this;
    this.restored = this.restored.then(() => {
      const { putAside } = this;
      if (!putAside || this.needed.length > 0 || session.workspace.history.last) return;
      session.attempt(() => session.workspace.unrecorded(() => this.set(putAside)));
      session.attempt(() => session.refresh("change", "edit"));
    });
  }

  /** Each file with its model for the core. A run that waited for one of them takes it up. */
  add(arrivals: [ImportedFile, Uint8Array][]): void {
    for (const [added, model] of arrivals) {
      const { name, hash = "" } = added.file;
      for (const known of this.files) if (known.file.hash === hash) this.forget(known.file);
      this.session.use((core) => add_asset(core, name, hash, model));
      this.files = [added, ...this.files];
    }
    if (arrivals.some(([{ file }]) => this.isUsed(file))) this.session.use(recast_run);
    this.follow();
    this.session.refresh("change");
  }

  /** Takes a file out of the run and the list. */
  remove(file: FileRef): void {
    this.session.workspace.change({ label: `Remove ${file.name}` }, () => {
      const others = keepOnly(this.current, (use) => !filesOf(use).some((wanted) => serves(file, wanted)));
      const refused = this.isUsed(file) ? this.set(others) : [];
      if (refused.length > 0) this.fail(refused);
      else this.assets.remove(file);
    });
  }

  /** Follows a file's leaving the list. */
  close(hash: string): void {
    const file = this.files.find((known) => known.file.hash === hash)?.file;
    if (!file) return;
    this.forget(file);
    if (this.isUsed(file)) this.session.use(recast_run);
    this.follow();
  }

  /** Reads the listed files that are not open, after any that are being read and after `first`. */
  reopen(first?: () => Promise<void> | void): void {
    this.restoring = true;
    const turn = this.restored.then(first).then(async () => {
      const closed = this.assets.listed.filter(({ file }) => !this.find(file));
      try {
        if (closed.length > 0) await (await import("./intake.ts")).restore(this.session, closed);
        await this.building;
      } catch (error) {
        this.failures = [`Your stored files could not be opened: ${messageOf(error)}`];
      }
      if (this.reading === turn) this.restoring = false;
      if (closed.length > 0 || this.needed.length > 0) this.session.emit("change");
    });
    this.restored = this.reading = turn;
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
    [this.current, this.needed, this.problems] = JSON.parse(this.session.use(imports_of));
    const waited = JSON.stringify(this.takes.waiting);
    this.takes = this.session.use(takes_of);
    // Takes that the user has stopped wait until they ask again.
    if (this.takes.waiting.length > 0 && JSON.stringify(this.takes.waiting) !== waited) this.buildDatabase();
  }

  /** Whether takes are waiting that nothing is at work on. */
  get isStalled(): boolean {
    return this.takes.waiting.length > 0 && !this.building;
  }

  buildDatabase(): void {
    this.building ??= import("./database/takes.ts")
      .then(({ buildDatabase }) => buildDatabase(this.session))
      .catch((error) => this.fail([messageOf(error)]))
      .finally(() => {
        this.building = undefined;
        if (!this.session.crash) this.takes = this.session.use(takes_of);
        this.session.emit("change");
      });
  }

  private forget(file: FileRef): void {
    this.session.use((core) => remove_asset(core, file.name, file.hash ?? ""));
    this.files = this.files.filter((known) => known.file !== file);
  }
}
