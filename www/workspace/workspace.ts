// All that a user has made, as named parts of text. Every change goes through here, to be undone and saved.
//
// A feature keeps plain data as a note, and needs no other code for undo, reload or export.

import type { Session } from "../core/session.ts";
import { History, type Parts, type Step } from "./history.ts";
import { Library } from "./library.ts";
import { CORE, putCore, RUN, readCore, SLIDERS } from "./run.ts";

export interface Note<T> {
  /** One that begins with `footwork.` is shared by all of the browser's projects. */
  name: string;
  /** A project's file may have been edited, so what does not have the right shape counts as absent. */
  accepts(json: T): boolean;
}

/** Keeps parts that belong to the browser rather than to one project. Their names begin with its prefix. */
export interface Holder {
  readonly prefix: string;
  read(name: string): string | null;
  write(name: string, text: string | null): void;
}

interface Change {
  label: string;
  /** The parts in the core that it may change. Reading a long run is slow, so a change names only what it needs. */
  touches?: readonly string[];
  /** Changes of one gesture in a row, such as a drag, are one step. */
  gesture?: string;
  follows?: boolean;
  /** Whether it drops time from the run, which the run's input alone would not show. */
  cuts?: boolean;
}

/** They go along with a change of the run or the sliders, but are no change by themselves. */
const INCIDENTAL = ["place", "edited"];

export class Workspace {
  history = new History();
  private readonly notes = new Map<string, string>();
  private readonly library: Library;
  private readonly parsed = new Map<string, { text: string; value: unknown }>();
  /** While a change is being made: its parts as they were before. */
  private before: Parts | undefined;
  private gesture: string | undefined;

  constructor(private readonly session: Session) {
    this.library = new Library(session);
  }

  /** Runs an action as one step of undo, unless it changes nothing. A change inside another is part of that one. */
  change<T>(change: Change, action: () => T): T {
    const outer = this.before;
    this.before ??= {};
    const { before } = this;
    try {
      for (const name of change.touches ?? []) this.remember(name);
      return action();
    } finally {
      this.before = outer;
      if (!outer && !this.session.crash) this.record(change, before);
    }
  }

  /** Runs an action that sets the scene rather than changes the user's work, and so is no step. */
  unrecorded<T>(action: () => T): T {
    const outer = this.before;
    this.before = {};
    try {
      return action();
    } finally {
      this.before = outer;
    }
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  /** What undo would take back. */
  get undoable(): string | undefined {
    return this.history.last?.label ?? (this.session.hasPlayed ? "Play" : undefined);
  }

  get redoable(): string | undefined {
    return this.history.next?.label;
  }

  undo(): void {
    // A project that began in live play has no step at which that play began.
    if (!this.history.last && this.session.hasPlayed) {
      const rest = this.history.steps;
      this.history = new History();
      this.session.begin("play");
      const [emptied] = this.history.steps;
      this.history = new History(emptied ? [{ ...emptied, label: "Play", played: true }, ...rest] : rest, 0);
    } else this.history.undo(this.exchange);
    this.endGesture();
    this.session.refresh("change", "edit");
  }

  redo(): void {
    this.history.redo(this.exchange);
    this.endGesture();
    this.session.refresh("change", "edit");
  }

  get<T>({ name, accepts }: Note<T>): T | undefined {
    const text = this.read(name);
    if (text === null) return undefined;
    if (this.parsed.get(name)?.text !== text) this.parsed.set(name, { text, value: checked(text, accepts) });
    return this.parsed.get(name)?.value as T | undefined;
  }

  /** Call it inside `change`. */
  set<T>({ name }: Note<T>, value: T | undefined): void {
    this.write(name, value === undefined ? null : JSON.stringify(value));
  }

  read(name: string): string | null {
    if (CORE.includes(name)) return readCore(this.session, name);
    const holder = this.holderOf(name);
    return holder ? holder.read(name) : (this.notes.get(name) ?? null);
  }

  /** Any part but the core's. */
  write(name: string, text: string | null): void {
    this.remember(name);
    if (this.read(name) === text) return;
    const holder = this.holderOf(name);
    if (holder) holder.write(name, text);
    else if (text === null) this.notes.delete(name);
    else this.notes.set(name, text);
  }

  /** Says that the change under way may alter this part. */
  remember(name: string): void {
    if (this.before && !(name in this.before)) this.before[name] = this.read(name);
  }

  /** The project's own parts: all but the browser's presets, files and remembered settings. */
  parts(): Parts {
    return Object.fromEntries([...CORE, ...this.notes.keys()].map((name) => [name, this.read(name)]));
  }

  /** Takes another project's parts and history. If it throws, nothing has changed. */
  replace(parts: Parts, history: History): void {
    const cleared = [...CORE, ...this.notes.keys()].map((name) => [name, null]);
    const own = Object.entries(parts).filter(([name]) => !this.holderOf(name));
    this.put(Object.fromEntries([...cleared, ...own]));
    this.history = history;
    this.endGesture();
  }

  private readonly exchange = (step: Step): Step => {
    const parts = Object.fromEntries(Object.keys(step.parts).map((name) => [name, this.read(name)]));
    const played = "run" in parts && this.session.hasPlayed;
    this.put(step.parts);
    return { ...step, parts, played };
  };

  private put(parts: Parts): void {
    this.unrecorded(() => {
      putCore(this.session, parts);
      for (const [name, text] of Object.entries(parts)) if (!CORE.includes(name)) this.write(name, text);
    });
  }

  private record({ label, gesture, follows, cuts }: Change, before: Parts): void {
    const changed = Object.keys(before).filter(
      (name) => !INCIDENTAL.includes(name) && this.read(name) !== before[name],
    );
    // Play adds to a run without making a step, so a run is only ever exchanged together with its sliders and its place.
    if (cuts || changed.includes("run") || changed.includes("kind")) changed.push(...RUN);
    if (changed.includes("sliders")) changed.push(...SLIDERS);
    if (changed.length === 0) return;
    const parts = Object.fromEntries(changed.map((name) => [name, before[name] ?? null]));
    if (gesture !== undefined && gesture === this.gesture) this.history.extend(parts);
    else this.history.add({ label, parts, follows }, (name) => this.read(name));
    this.gesture = gesture;
    this.session.refresh("change", "edit");
  }

  private holderOf(name: string): Holder | undefined {
    const { presets, imports } = this.session;
    return [this.library, presets, imports.assets].find(({ prefix }) => name.startsWith(prefix));
  }
}

function checked<T>(text: string, accepts: (json: T) => boolean): T | undefined {
  try {
    const json = JSON.parse(text);
    return accepts(json) ? json : undefined;
  } catch {
    return undefined;
  }
}
