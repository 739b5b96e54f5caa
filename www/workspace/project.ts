// The project that a session works in: its workspace, saved under a name as it changes.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";
import { messageOf, titled } from "../ui/text.ts";
import { History, type Parts, type Step } from "./history.ts";
import { ownerKey, purge, readProject, type Summary, type Work, writeProject } from "./store.ts";

export const LONGEST_NAME = 60;
/** The least milliseconds between saves while sliders move, and while only time does. */
const EDIT_REST = 100;
const PLAY_REST = 1000;
/** A long run is slow to write out, so saves rest this many times as long as the last one held the page. */
const RESTS_A_SAVE = 100;

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0]?.toString(36) ?? "";
}

export class Project {
  id = newId();
  /** Stands for the entry of the tab's history that names this work. A reload finds it, and a copied link does not. */
  entry = newId();
  /** Whether it has been stored, and why the last save failed, if it did. */
  isStored = false;
  refusal: string | undefined;
  /** An embedded sandbox that only its host's script has touched is nobody's work. */
  isWanted = true;

  private given: string | undefined;
  private readonly owner = newId();
  /** The steps that are in the store, with their keys. */
  private keys = new Map<Step, number>();
  private lastKey = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private due = Number.POSITIVE_INFINITY;
  private last = { at: Number.NEGATIVE_INFINITY, took: 0 };

  constructor(private readonly session: Session) {
    // This also opens the database, so that the first save need not wait for it.
    purge().catch(() => undefined);
    session.on("edit", () => this.saveAfter(EDIT_REST));
    session.on("tick", () => (session.kind === "play" || !session.playing) && this.saveAfter(PLAY_REST));
  }

  get name(): string {
    const { layout, study, status, kind } = this.session;
    const run = kind === "demonstration" ? "Demonstration" : `${titled(kind)} in ${titled(status.scene)}`;
    return this.given ?? (layout.question ?? study.lesson?.title ?? run).slice(0, LONGEST_NAME);
  }

  get hasWork(): boolean {
    const { hasPlayed, workspace } = this.session;
    return this.isStored || this.given !== undefined || hasPlayed || workspace.history.steps.length > 0;
  }

  /** Saves when the page may be about to go, and gives way to a tab that opens the same project. Returns what stops it. */
  watch(): () => void {
    const life = new AbortController();
    const { signal } = life;
    addEventListener("pagehide", () => this.save(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && this.save(), { signal });
    addEventListener("storage", ({ key }) => key === ownerKey(this.id) && this.save(), { signal });
    return () => {
      life.abort();
      this.save();
    };
  }

  /** An empty name gives the naming back to the page. */
  rename(name: string): void {
    this.given = name.trim().slice(0, LONGEST_NAME) || undefined;
    this.save();
    this.session.emit("change");
  }

  /** Leaves the present project as it is, and goes on in a stored one. Returns whether there was one that opens. */
  async open(id: string): Promise<boolean> {
    const { session } = this;
    try {
      // Any step of its history may be in a lesson.
      const [found] = await Promise.all([readProject(id), session.study.courses.fetchAll()]);
      if (!found) return false;
      const { summary, work, history, keys } = found;
      this.enter(work, history);
      Object.assign(this, { id, keys, entry: work.entry, isStored: true });
      this.given = summary.isNamed ? summary.name : undefined;
      this.lastKey = [...keys.values()].reduce((a, b) => Math.max(a, b), 0);
      store(ownerKey(id), this.owner);
      session.imports.assets.recall(summary.files);
      session.refresh("change", "edit", "project");
      return true;
    } catch (error) {
      if (!session.crash) session.tell(`Your project could not be opened, and is left as it is: ${messageOf(error)}.`);
      return false;
    }
  }

  /** Goes on in a new project with these parts. If it throws, nothing has changed. */
  adopt(work: Pick<Work, "version" | "parts">, name: string): void {
    this.enter(work, new History());
    this.branch();
    this.rename(name);
    this.session.refresh("change", "edit", "project");
  }

  /** Goes on in a new project, as on a first visit. */
  startAfresh(): void {
    const { session } = this;
    this.save();
    this.branch();
    session.workspace.replace({}, new History());
    session.workspace.unrecorded(() => session.visit(""));
    session.refresh("change", "edit", "project");
  }

  /** Goes on in a copy, and leaves the project as it is now. */
  copy(): void {
    const name = `${this.name.slice(0, LONGEST_NAME - 7)} (copy)`;
    this.branch();
    this.rename(name);
  }

  /** Stores it now, once there is anything in it. The promise is for when the browser has answered. */
  save(): Promise<void> {
    const { session } = this;
    clearTimeout(this.timer);
    this.due = Number.POSITIVE_INFINITY;
    if (session.crash || !this.hasWork || !this.isWanted) return Promise.resolve();
    if ((stored(ownerKey(this.id)) ?? this.owner) === this.owner) return this.write();
    session.tell(`“${this.name}” has been opened elsewhere, so here you go on in a copy.`);
    this.copy();
    return Promise.resolve();
  }

  private async write(): Promise<void> {
    const { session, id, entry } = this;
    const began = performance.now();
    const { steps, done } = session.workspace.history;
    const old = this.keys;
    const keys = new Map(steps.map((step) => [step, old.get(step) ?? ++this.lastKey]));
    const files = session.imports.inProject.map(({ hash }) => hash ?? "");
    const summary: Summary = { id, name: this.name, isNamed: this.given !== undefined, saved: Date.now(), files };
    const parts: Parts = session.workspace.parts();
    const work: Work = { id, version: session.catalogue.version, entry, parts, steps: [...keys.values()], done };
    const dropped = [...old].flatMap(([step, key]) => (keys.has(step) ? [] : key));
    const writing = writeProject(
      summary,
      work,
      [...keys].filter(([step]) => !old.has(step)),
      dropped,
    );
    [this.keys, this.last] = [keys, { at: performance.now(), took: performance.now() - began }];
    if (!this.isStored) {
      this.isStored = true;
      store(ownerKey(id), this.owner);
      // Otherwise a browser that runs short of space may clear the store.
      navigator.storage?.persist?.().catch(() => undefined);
      session.emit("project");
    }

    const refusal = await writing;
    if (refusal) this.keys = new Map();
    if (refusal === this.refusal) return;
    this.refusal = refusal;
    if (refusal) session.tell(`${refusal}, so your work lasts only for this visit. Export the project to keep it.`);
    session.emit("change", "project");
  }

  private saveAfter(rest: number): void {
    const due = this.last.at + Math.max(rest, RESTS_A_SAVE * this.last.took);
    if (due >= this.due) return;
    clearTimeout(this.timer);
    this.due = due;
    this.timer = setTimeout(() => this.session.attempt(() => void this.save()), Math.max(due - performance.now(), 0));
  }

  private enter({ version, parts }: Pick<Work, "version" | "parts">, history: History): void {
    const { catalogue, workspace } = this.session;
    if (version > catalogue.version) throw new Error(`version ${version} is newer than this release`);
    this.save();
    workspace.replace(parts, history);
  }

  private branch(): void {
    Object.assign(this, { id: newId(), keys: new Map(), isStored: false, given: undefined });
  }
}
