// The one undo history. A step holds the other side of what it changed, so undo and redo are the same exchange.
// Live play can then grow a run without making steps, and redo still returns all of it.

/** Parts of the workspace as text, by name. Null is a part that is absent. */
export type Parts = Record<string, string | null>;

export interface Step {
  readonly label: string;
  readonly parts: Parts;
  /** Whether it only carries out what the step before it began, and so is undone with it. */
  readonly follows?: boolean;
  /** Whether it holds a run that the user played by hand, which could not be made again. */
  readonly played?: boolean;
}

/** Characters in all steps together. Beyond this the oldest go. */
const MOST_HELD = 64_000_000;

function sizeOf({ parts }: Step): number {
  return Object.values(parts).reduce((sum, text) => sum + (text?.length ?? 0), 0);
}

export class History {
  /** The first `done` of them can be undone, and the rest redone. */
  constructor(
    public steps: Step[] = [],
    public done = 0,
  ) {}

  get last(): Step | undefined {
    return this.steps[this.done - 1];
  }

  get next(): Step | undefined {
    return this.steps[this.done];
  }

  /** `read` gives a part as it is now, after the step. */
  add(step: Step, read: (name: string) => string | null): void {
    const undone = this.steps.splice(this.done);
    // Z lies beside the movement keys, so play that was undone is not dropped: the undo becomes a step itself.
    if (undone.some(({ played }) => played)) {
      const far: Parts = Object.assign({}, ...undone.map(({ parts }) => parts));
      const near = Object.keys(far).map((name) => [name, name in step.parts ? step.parts[name] : read(name)]);
      const label = undone[0]?.label ?? "";
      this.steps.push({ label, parts: Object.fromEntries(near) }, { label: `Undo “${label}”`, parts: far });
    }
    this.steps.push(step);
    let held = this.steps.reduce((sum, each) => sum + sizeOf(each), 0);
    while (held > MOST_HELD && this.steps.length > 1) held -= sizeOf(this.steps.shift() as Step);
    this.done = this.steps.length;
  }

  /** Makes more changed parts undo with the last step. */
  extend(parts: Parts): void {
    const { last } = this;
    if (last) this.steps[this.done - 1] = { ...last, parts: { ...parts, ...last.parts } };
  }

  /** `exchange` puts a step's parts in place, and returns the step with those that were there. */
  undo(exchange: (step: Step) => Step): void {
    const { last } = this;
    if (!last) return;
    this.steps[this.done - 1] = exchange(last);
    this.done--;
    if (last.follows) this.undo(exchange);
  }

  redo(exchange: (step: Step) => Step): void {
    const { next } = this;
    if (!next) return;
    this.steps[this.done] = exchange(next);
    this.done++;
    if (this.next?.follows) this.redo(exchange);
  }
}
