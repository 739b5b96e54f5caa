// Moving through the recording by time, looping a part of it, and reading it out.

import type { Layout } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import { type Cause, type Sandbox, visit_worst } from "../pkg/footwork.js";
import { clamp, fitted, type Span, TimeWindow } from "./window.ts";

/** Seconds. */
const PLOTTED = 8;
const FIRST_LOOP = 3;
const SHORTEST_LOOP = 0.1;
/** How much of a frame may go to recording what lies ahead, and the ticks between looks at the clock. */
const LOOK_AHEAD_MS = 3;
const LOOK_AHEAD_TICKS = 15;

const lookFurther = (core: Sandbox): boolean => core.look_ahead(LOOK_AHEAD_TICKS);

export class Rewind {
  private readonly plotted = new TimeWindow();
  /** The seconds that the plots show, and the layout that they were chosen for. */
  private seconds = PLOTTED;
  private layout: Layout | undefined;
  /** The second that the plots' ruler measures from. */
  ruler: number | undefined;
  private visited: { cause: Cause & { label: string }; digest: string } | undefined;

  constructor(private readonly session: Session) {}

  /** The last worst moment that was visited, while that very tick is on screen. */
  get cause(): (Cause & { label: string }) | undefined {
    const { session, visited } = this;
    const isShown = visited && !session.playing && visited.digest === session.use((core) => core.digest());
    return isShown ? visited.cause : undefined;
  }

  /** Pauses where a metric was worst. */
  visitWorst(metric: string, label: string): void {
    const { session } = this;
    session.travel((core) => {
      const cause = visit_worst(core, metric);
      this.visited = cause && { cause: { ...cause, label }, digest: core.digest() };
    });
    if (!this.visited) session.tell(`${label} has no worst moment to go to.`);
  }

  /** Lays the ruler's end at the shown tick, or takes it away. */
  toggleRuler(): void {
    this.ruler = this.ruler === undefined ? this.session.status.time : undefined;
    this.session.refresh("change");
  }

  /** What every plot shows. */
  plotSpan(): Span {
    const { status, layout } = this.session;
    // A joint swings three times a second, which only reads in a short span.
    if (layout !== this.layout) this.seconds = layout.plots.flat().some((id) => id.startsWith("angle.")) ? 2 : PLOTTED;
    this.layout = layout;
    return this.plotted.around(status, fitted(status, this.seconds));
  }

  /** Pauses on the tick of the timeline that holds this time. */
  scrub(time: number): void {
    const { session } = this;
    const target = clamp(time, ...session.status.span);
    session.travel((core) => core.head_for(target));
  }

  /** Like `scrub`, to the tick before (-1) or after (1), whose length may differ from this one's. */
  nudge(direction: number): void {
    const { tick, time, span } = this.session.status;
    const inside = direction < 0 ? time > span[0] : time < span[1];
    this.session.travel((core) => core.seek(inside ? tick + direction : tick));
  }

  /** Takes a run that is on its way to another time there at once, and its twin. */
  arrive(): void {
    this.session.use((core) => core.arrive());
    this.session.refresh("change");
  }

  /** Repeats a range, or with none stops repeating. */
  loop(range: Span | undefined): void {
    const { session } = this;
    const [from, to] = range ?? [0, 0];
    session.use((core) => core.set_loop(from, to));
    if (range) session.sliders.carryBack(from);
    session.refresh("change");
  }

  /** Plays the whole timeline over and over. */
  repeatAll(): void {
    this.loop([0, this.session.status.span[1]]);
    this.session.play();
  }

  /** Starts with a few seconds about the shown tick. */
  toggleLoop(): void {
    const { time, span, looped } = this.session.status;
    const to = clamp(time + FIRST_LOOP / 2, Math.min(span[0] + FIRST_LOOP, span[1]), span[1]);
    this.loop(looped ? undefined : [Math.max(span[0], to - FIRST_LOOP), to]);
  }

  /** Moves the start (0) or the end (1) of the loop. The other end gives way, or at first is the timeline's. */
  moveLoopEnd(end: 0 | 1, time: number): void {
    const { span, looped = span } = this.session.status;
    const [first, last] = span;
    if (end === 0) {
      const from = clamp(time, first, last - SHORTEST_LOOP);
      this.loop([from, Math.max(looped[1], from + SHORTEST_LOOP)]);
    } else {
      const to = clamp(time, first + SHORTEST_LOOP, last);
      this.loop([Math.min(looped[0], to - SHORTEST_LOOP), to]);
    }
  }

  /** Records what lies ahead of the shown tick for a part of this frame. Returns whether there was any. */
  lookAhead(): boolean {
    const until = performance.now() + LOOK_AHEAD_MS;
    if (!this.session.use(lookFurther)) return false;
    while (performance.now() < until && this.session.use(lookFurther));
    return true;
  }
}
