// The page's one piece of state: the Rust sandbox, who drives it, and how it is shown.

import type { Course } from "../course/course.ts";
import { Study } from "../course/study.ts";
import { Imported } from "../import/imported.ts";
import {
  catalogue,
  type Gait,
  type Mode,
  type Opened,
  Sandbox,
  type Scene,
  type Value,
  type View,
} from "../pkg/footwork.js";
import { Edits, type Settings } from "../timeline/edits.ts";
import { Rewind } from "../timeline/rewind.ts";
import { Twin } from "../twin/twin.ts";
import { demonstration } from "./demonstration.ts";
import { DEFAULT_LAYOUT, type Layout, layoutOf, usualLayout, viewOf } from "./layout.ts";
import { SpareLink } from "./spare.ts";
import { reducedMotion } from "./theme.ts";

export type Driver = "demonstration" | "recording" | "player";

/**
 * `tick`: time has moved. `change`: anything else has. `restart`: a new run has begun.
 * `edit`: the user has changed what the address should say. `picture`: one was drawn, perhaps from a new place.
 */
export type Topic = "tick" | "change" | "restart" | "edit" | "picture";

/** What the user's hands are asking for. */
interface Held {
  right: number;
  forward: number;
  gait: Gait;
  mode: Mode;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Session {
  readonly catalogue = catalogue();
  private readonly core = new Sandbox();
  status = this.core.status();
  /** Every parameter's present value. */
  values = new Map<string, Value>();
  readonly edits = new Edits(this);
  readonly rewind = new Rewind(this);
  readonly twin = new Twin(this);
  readonly imports = new Imported(this);
  readonly study: Study;
  layout = DEFAULT_LAYOUT;
  driver: Driver = "player";
  playing = false;
  speed = 1;
  /** What the last link or scenario had wrong. */
  problems: string[] = [];
  /** Why the core stopped for good, if it has. */
  crash: string | undefined;
  held: Held = { right: 0, forward: 0, gait: "jog", mode: "orient" };
  /** Milliseconds that the last frame spent simulating. */
  simulating = 0;

  /** `values` as the core last gave them. */
  private numbers: Float64Array = new Float64Array();
  /** Paused by a recording rather than by the user, so taking over also resumes. */
  private parked = false;
  /** A rewound run goes back to its player when it catches up. */
  private lent = false;
  private readonly spare = new SpareLink(() =>
    this.use((core) => core.recording_link(viewOf(this.layout, this.status.scene))),
  );
  private readonly listeners = new Map<Topic, Set<() => void>>();

  constructor(course: Course) {
    this.study = new Study(this, course);
    this.spare.link = location.hash;
    this.refresh();
  }

  on(topic: Topic, listener: () => void): () => void {
    const listeners = this.listeners.get(topic) ?? new Set();
    this.listeners.set(topic, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** Calls the core. If it throws, its memory can no longer be trusted and the session is over. */
  use<T>(call: (core: Sandbox) => T): T {
    if (this.crash) throw new Error(`Footwork has stopped: ${this.crash}`);
    try {
      return call(this.core);
    } catch (error) {
      this.crash = messageOf(error) || "unknown error";
      this.playing = false;
      this.emit("change");
      throw error;
    }
  }

  /** Runs what the page itself started. A crash is already on screen, so it goes no further. */
  attempt(action: () => void): void {
    if (this.crash) return;
    try {
      action();
    } catch (error) {
      if (!this.crash) throw error;
      console.error(error);
    }
  }

  /** Loads a scenario's JSON or a link, paused at tick 0, and returns what was left out. */
  load(text: string): string[] {
    if (!this.adopt(text).view) throw new Error(this.problems.join("; "));
    this.emit("edit");
    return [...this.problems, ...this.imports.problems];
  }

  /** Opens a scenario or link that the user has brought, as its author left it. If it throws, nothing has changed. */
  open(text: string): void {
    const [problems, opened] = [this.problems, this.adopt(text)];
    if (!opened.view) {
      this.report(problems);
      throw new Error(opened.problems.join("; "));
    }
    this.arrive(opened);
    this.emit("edit");
  }

  /** Opens the page's address as its author left it. */
  visit(fragment: string): void {
    this.arrive(this.adopt(fragment.length > 1 ? fragment : `#v=${this.catalogue.version}`));
  }

  private arrive({ view, scripted }: Opened): void {
    const { lesson } = this.study;
    if (!scripted && lesson) this.study.resume(lesson, view?.plots !== undefined);
    else if (!scripted) this.begin(this.status.scene === demonstration.scene ? "demonstration" : "player");
    else if (view?.paused === undefined) this.play();
    // For someone who asks for less motion, nothing starts moving by itself.
    const still = view?.paused ?? (reducedMotion.matches && this.driver !== "player" ? 1 : undefined);
    if (still === undefined) return;
    this.seek(still);
    this.parked = true;
  }

  /** Starts afresh with the present parameters and imports. */
  begin(driver: "demonstration" | "player", scene: Scene = this.status.scene): void {
    const script = driver === "demonstration" ? demonstration : { scene };
    const [params, twin] = [Object.fromEntries(this.values), this.twin.get()];
    const scenario = { version: this.catalogue.version, params, imports: this.imports.current, ...script };
    this.use((core) => core.open(JSON.stringify(scenario)));
    const moved = script.scene !== this.status.scene;
    const usual = usualLayout(script.scene);
    if (usual !== usualLayout(this.status.scene)) this.layout = { ...this.layout, ...usual };
    [this.driver, this.lent] = [driver, false];
    this.spare.expire();
    this.play();
    if (twin) this.twin.set(twin);
    this.emit("restart");
    if (moved) this.emit("edit");
  }

  /** Starts again with the sliders where the user has put them: a recording is replayed, and live play begins anew. */
  restart(): void {
    if (this.driver === "recording") this.replay(0);
    else this.begin(this.driver);
  }

  /** Plays the same input again from this time, with the sliders where the user has put them. */
  replay(time: number): void {
    this.travel((core) => core.replay_from(time));
    this.play();
    if (time === 0) this.emit("restart");
  }

  play(): void {
    this.playing = true;
    this.parked = false;
    this.edits.unplayed.clear();
    this.refresh("change");
  }

  pause(): void {
    this.step(0);
  }

  step(ticks: number): void {
    if (ticks > 0) this.steer();
    this.seek(this.status.tick + ticks);
  }

  seek(tick: number): void {
    this.travel((core) => core.seek(Math.min(Math.max(tick, 0), 2 ** 32 - 1)));
  }

  /** Pauses wherever `go` leads. */
  travel(go: (core: Sandbox) => void, parked = false): void {
    [this.playing, this.parked] = [false, parked];
    this.spare.renew();
    const { tick, time, span } = this.use((core) => {
      go(core);
      return core.status();
    });
    if (tick !== this.status.tick) this.edits.unplayed.clear();
    if (time < span[1]) this.letGo();
    else this.catchUp();
    this.refresh("change");
  }

  /** Plays this many more real seconds. Call it on every frame, paused or not. */
  advance(elapsed: number): void {
    const began = performance.now();
    const looked = this.rewind.lookAhead();
    this.simulating = performance.now() - began;
    if (!this.playing) {
      if (looked) this.refresh();
      return;
    }
    this.steer();
    this.spare.renew();
    const goesOn = this.use((core) => core.advance(elapsed * this.speed));
    this.simulating = performance.now() - began;
    this.refresh();
    if (this.status.time >= this.status.span[1] && this.catchUp()) this.emit("change");
    if (goesOn) return;
    if (this.driver === "demonstration") this.restart();
    else this.travel(() => undefined, true);
  }

  /** Drops the input after the shown tick, and lets the user drive. */
  takeOver(): void {
    if (this.driver === "player") return;
    this.use((core) => core.take_over());
    [this.driver, this.lent] = ["player", false];
    if (this.parked) this.play();
    else this.refresh("change");
  }

  /** Lets what the user has played drive the character. */
  letGo(): void {
    if (this.driver === "player") [this.driver, this.lent] = ["recording", true];
  }

  /** Changes a parameter, or returns why it cannot. */
  set(id: string, value: Value | string): string | undefined {
    return this.setAll([[id, value]])[0];
  }

  /** Like `set`, but undone as one with the other moves until `edits.endDrag`. */
  drag(id: string, value: Value): string | undefined {
    return this.edits.make([[id, value]], true)[0];
  }

  /** Changes parameters as one step of undo, and returns what was refused. */
  setAll(settings: Settings): string[] {
    return this.edits.make(settings, false);
  }

  arrange(change: Partial<Layout>): void {
    this.layout = { ...this.layout, ...change };
    this.emit("change", "edit");
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.emit("change");
  }

  report(problems: string[]): void {
    this.problems = problems;
    this.emit("change");
  }

  /** Of the run, or of its twin. */
  state(twin = false): string {
    const names = this.catalogue.signals.find((signal) => signal.id === "state")?.names ?? [];
    return names[this.use((core) => (twin ? core.twin_signal("state") : core.signal("state"))) ?? 0] ?? "";
  }

  /** The fragment that replays the run so far. */
  link(change: Partial<View> = {}): string {
    if (this.crash) return this.spare.link;
    const view = viewOf(this.layout, this.status.scene, this.playing ? undefined : this.status.tick);
    return this.use((core) => core.recording_link({ ...view, ...change }));
  }

  settingsLink(change: Partial<View> = {}): string {
    return this.use((core) => core.settings_link({ ...viewOf(this.layout, this.status.scene), ...change }));
  }

  /** Gives the core's list of numbers its ids and types. */
  named(numbers: Float64Array): Map<string, Value> {
    const value = (kind: string, number = 0): Value => (kind === "switch" ? number === 1 : number);
    return new Map(this.catalogue.parameters.map(({ id, kind }, index) => [id, value(kind, numbers[index])]));
  }

  /** Reads back what the core now holds, and announces it; a recording may have moved the sliders. */
  refresh(...topics: Topic[]): void {
    const wasArmed = this.status.armed;
    this.status = this.use((core) => core.status());
    const [old, numbers] = [this.numbers, this.use((core) => core.values())];
    let moved = numbers.length !== old.length;
    for (let index = 0; index < numbers.length && !moved; index++) moved = numbers[index] !== old[index];
    if (moved) [this.numbers, this.values] = [numbers, this.named(numbers)];
    if (topics.includes("edit")) this.spare.hurry();
    this.emit("tick", ...topics);
    if ((moved || this.status.armed !== wasArmed) && !topics.includes("change")) this.emit("change");
  }

  private adopt(text: string): Opened {
    const opened = this.use((core) => core.open(text));
    this.problems = opened.problems;
    if (opened.view) {
      this.layout = layoutOf(opened.view, this.use((core) => core.status()).scene);
      this.driver = "recording";
      this.edits.clear();
      this.playing = this.parked = this.lent = false;
      this.spare.expire();
      this.imports.follow();
      this.study.follow();
    }
    this.refresh("change");
    return opened;
  }

  private steer(): void {
    const { right, forward, gait, mode } = this.held;
    if (this.driver === "player") this.use((core) => core.steer(right, forward, gait, mode));
  }

  /** At the end of the recording. Returns whether the player has it back. */
  private catchUp(): boolean {
    if (!this.lent || this.status.looped) return false;
    [this.driver, this.lent] = ["player", false];
    return true;
  }

  emit(...topics: Topic[]): void {
    for (const topic of topics) for (const listener of this.listeners.get(topic) ?? []) listener();
  }
}
