// The page's one piece of state: the Rust sandbox, who drives it, and how it is shown.

import { catalogue, type Gait, type Overlay, Sandbox, type Scene, type Value, type View } from "../pkg/footwork.js";
import { demonstration } from "./demonstration.ts";

export type Driver = "demonstration" | "recording" | "player";

/**
 * `tick`: time has moved. `change`: anything else has. `restart`: a new run has begun.
 * `edit`: the user has changed what the address should say.
 */
export type Topic = "tick" | "change" | "restart" | "edit";

export interface Layout {
  plots: string[][];
  overlays: Overlay[];
  /** The open lesson's id, a teacher's question, and the parameters that cannot be changed. */
  lesson?: string;
  question?: string;
  locked?: string[];
}

const DEFAULT_LAYOUT: Layout = {
  plots: [
    ["accel.forward", "accel.right"],
    ["lean.forward", "lean.right"],
    ["pivot.dot", "pivot.pulse"],
  ],
  overlays: ["arrows", "footprints"],
};

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Session {
  readonly catalogue = catalogue();
  private readonly core = new Sandbox();
  status = this.core.status();
  /** Every parameter's present value. */
  readonly values = new Map<string, Value>();
  layout = DEFAULT_LAYOUT;
  driver: Driver = "player";
  playing = false;
  speed = 1;
  /** What the last link or scenario had wrong. */
  problems: string[] = [];
  /** Why the core stopped for good, if it has. */
  crash: string | undefined;
  held: { right: number; forward: number; gait: Gait } = { right: 0, forward: 0, gait: "jog" };

  /** Paused by a recording rather than by the user, so taking over also resumes. */
  private parked = false;
  /** What was opened, and the parameters changed since, for starting again. */
  private source = "";
  private readonly edits = new Map<string, Value | string>();
  /** A link for after a crash, when the core can no longer write one. */
  private spare = { link: location.hash, due: 0 };
  private readonly listeners = new EventTarget();

  constructor() {
    this.refresh();
  }

  on(topic: Topic, listener: () => void): () => void {
    this.listeners.addEventListener(topic, listener);
    return () => this.listeners.removeEventListener(topic, listener);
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
    return this.problems;
  }

  /** Opens the page's address as its author left it. */
  visit(fragment: string): void {
    const { view, scripted } = this.adopt(fragment.length > 1 ? fragment : `#v=${this.catalogue.version}`);
    if (!scripted) this.begin(this.status.scene === demonstration.scene ? "demonstration" : "player");
    else if (view?.paused === undefined) this.play();
    else {
      this.seek(view.paused);
      this.parked = true;
    }
  }

  /** Starts afresh with the present parameters. */
  begin(driver: "demonstration" | "player", scene: Scene = this.status.scene): void {
    const script = driver === "demonstration" ? demonstration : { scene };
    const params = Object.fromEntries(this.values);
    this.use((core) => core.open(JSON.stringify({ version: this.catalogue.version, params, ...script })));
    const moved = script.scene !== this.status.scene;
    this.driver = driver;
    this.spare.due = 0;
    this.play();
    this.emit("restart");
    if (moved) this.emit("edit");
  }

  /** Plays again from tick 0, keeping the sliders where the user has put them. */
  restart(): void {
    if (this.driver !== "recording") {
      this.begin(this.driver);
      return;
    }
    this.use((core) => {
      core.open(this.source);
      for (const [id, value] of this.edits) core.set(id, String(value));
    });
    this.play();
    this.emit("restart");
  }

  play(): void {
    this.playing = true;
    this.parked = false;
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
    if (tick < this.status.tick && this.driver === "player") {
      this.driver = "recording";
      this.source = this.link();
      this.edits.clear();
    }
    this.playing = false;
    this.parked = false;
    this.keepSpareLink();
    this.use((core) => core.seek(Math.min(Math.max(tick, 0), 2 ** 32 - 1)));
    this.refresh("change");
  }

  /** Plays this many more real seconds. */
  advance(elapsed: number): void {
    if (!this.playing) return;
    this.steer();
    this.keepSpareLink();
    if (this.use((core) => core.advance(elapsed * this.speed))) this.refresh();
    else if (this.driver === "demonstration") this.restart();
    else {
      this.refresh();
      this.pause();
      this.parked = true;
    }
  }

  takeOver(): void {
    if (this.driver === "player") return;
    this.use((core) => core.take_over());
    this.driver = "player";
    if (this.parked) this.play();
    else this.emit("change");
  }

  /** Changes a parameter, or returns why it cannot. */
  set(id: string, value: Value | string): string | undefined {
    return this.setAll([[id, value]])[0];
  }

  setAll(settings: [string, Value | string][]): string[] {
    const problems = settings.flatMap(([id, value]) => {
      const text = String(value);
      if (this.layout.locked?.includes(id)) {
        return text === String(this.values.get(id)) ? [] : `${id} is locked by this link`;
      }
      const problem = this.use((core) => core.set(id, text));
      if (problem === undefined) this.edits.set(id, value);
      return problem ?? [];
    });
    this.spare.due = 0;
    this.refresh("change", "edit");
    return problems;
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

  state(): string {
    const names = this.catalogue.signals.find((signal) => signal.id === "state")?.names ?? [];
    return names[this.use((core) => core.signal("state")) ?? 0] ?? "";
  }

  /** The fragment that replays the run so far. */
  link(): string {
    if (this.crash) return this.spare.link;
    return this.use((core) => core.recording_link(this.view(this.playing ? undefined : this.status.tick)));
  }

  settingsLink(): string {
    return this.use((core) => core.settings_link(this.view(undefined)));
  }

  private view(paused: number | undefined): View {
    const changed = <K extends keyof Layout>(key: K): Layout[K] | undefined =>
      JSON.stringify(this.layout[key]) === JSON.stringify(DEFAULT_LAYOUT[key]) ? undefined : this.layout[key];
    return { ...this.layout, camera: undefined, plots: changed("plots"), overlays: changed("overlays"), paused };
  }

  private adopt(text: string): ReturnType<Sandbox["open"]> {
    const opened = this.use((core) => core.open(text));
    this.problems = opened.problems;
    if (opened.view) {
      const { plots = DEFAULT_LAYOUT.plots, overlays = DEFAULT_LAYOUT.overlays } = opened.view;
      const { lesson, question, locked } = opened.view;
      this.layout = { plots, overlays, lesson, question, locked };
      this.driver = "recording";
      this.source = text;
      this.edits.clear();
      this.playing = false;
      this.parked = false;
      this.spare.due = 0;
    }
    this.refresh("change");
    return opened;
  }

  private steer(): void {
    const { right, forward, gait } = this.held;
    if (this.driver === "player") this.use((core) => core.steer(right, forward, gait));
  }

  /** A long recording is slow to compress, so its spare link is renewed less often. */
  private keepSpareLink(): void {
    const now = performance.now();
    if (now < this.spare.due) return;
    const link = this.use((core) => core.recording_link(this.view(undefined)));
    this.spare = { link, due: now + Math.max(500, 500 * (performance.now() - now)) };
  }

  /** Reads back what the core now holds; a recording may have moved the sliders. */
  private refresh(...topics: Topic[]): void {
    this.status = this.use((core) => core.status());
    const numbers = this.use((core) => core.values());
    const all = new Set<Topic>(["tick", ...topics]);
    this.catalogue.parameters.forEach(({ id, kind }, index) => {
      const value = kind === "switch" ? numbers[index] === 1 : (numbers[index] ?? 0);
      if (this.values.get(id) !== value) all.add("change");
      this.values.set(id, value);
    });
    this.emit(...all);
  }

  private emit(...topics: Topic[]): void {
    for (const topic of topics) this.listeners.dispatchEvent(new Event(topic));
  }
}
