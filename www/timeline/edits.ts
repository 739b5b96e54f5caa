// The user's changes of parameters: what undo and redo step through, and what a replay is offered for.

import type { Session } from "../core/session.ts";
import type { Value } from "../pkg/footwork.js";

export type Settings = [string, Value | string][];

/** Each parameter that one action changed. */
type Step = Map<string, { before: Value; after: Value }>;

export class Edits {
  /** The parameters changed at the paused tick, whose effect has not been seen yet. */
  readonly unplayed = new Set<string>();
  private done: Step[] = [];
  private undone: Step[] = [];
  /** The step of a drag that is still going on. */
  private open: Step | undefined;

  constructor(private readonly session: Session) {}

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Changes parameters as one step, and returns what was refused. A drag stays one step until `endDrag`. */
  make(settings: Settings, dragging: boolean): string[] {
    const { problems, step } = this.apply(settings);
    if (step.size > 0) {
      const drag = dragging && [...step.keys()].every((id) => this.open?.has(id)) ? this.open : undefined;
      for (const [id, change] of step) drag?.set(id, { ...change, before: drag.get(id)?.before ?? change.before });
      if (!drag) this.done.push(step);
      this.open = dragging ? (drag ?? step) : undefined;
      this.undone = [];
    }
    this.session.refresh("change", "edit");
    return problems;
  }

  endDrag(): void {
    this.open = undefined;
  }

  undo(): void {
    this.travel(this.done, this.undone, "before");
  }

  redo(): void {
    this.travel(this.undone, this.done, "after");
  }

  clear(): void {
    [this.done, this.undone, this.open] = [[], [], undefined];
    this.unplayed.clear();
  }

  private travel(from: Step[], to: Step[], side: "before" | "after"): void {
    const step = from.pop();
    if (!step) return;
    to.push(step);
    this.open = undefined;
    this.apply([...step].map(([id, change]) => [id, change[side]]));
    this.session.refresh("change", "edit");
  }

  private apply(settings: Settings): { problems: string[]; step: Step } {
    const { session } = this;
    const old = new Map(session.values);
    const problems = settings.flatMap(([id, value]) => {
      const text = String(value);
      if (!session.layout.locked?.includes(id)) return session.use((core) => core.set(id, text)) ?? [];
      return text === String(old.get(id)) ? [] : `${id} is locked by this link`;
    });
    const step: Step = new Map();
    for (const [id, after] of session.named(session.use((core) => core.values()))) {
      const before = old.get(id) ?? after;
      if (before === after) continue;
      step.set(id, { before, after });
      if (!session.playing && session.status.tick > 0) this.unplayed.add(id);
    }
    return { problems, step };
  }
}
