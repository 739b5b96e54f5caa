// The page's one piece of state: the Rust sandbox, who drives it, and how it is shown.

import { answerOf, followHandout } from "../class/handout.ts";
import { Scripts } from "../code/scripts.ts";
import type { SiteCourse } from "../course/site-course.ts";
import { Study } from "../course/study.ts";
import { Graph } from "../graph/graph.ts";
import { Imported } from "../import/imported.ts";
import { SavedPresets } from "../parameters/preset-list.ts";
import {
  catalogue,
  type Feature,
  type Gait,
  type Mode,
  type Opened,
  Sandbox,
  type Scene,
  state_name,
  status_of,
  type Value,
  type View,
} from "../pkg/footwork.js";
import { Rewind } from "../timeline/rewind.ts";
import { Twin } from "../twin/twin.ts";
import { messageOf } from "../ui/text.ts";
import { Project } from "../workspace/project.ts";
import { CORE, type Kind, RUN } from "../workspace/run.ts";
import { type Settings, Sliders } from "../workspace/sliders.ts";
import { Workspace } from "../workspace/workspace.ts";
import { demonstration } from "./demonstration.ts";
import { DEFAULT_LAYOUT, type Layout, layoutOf, usualLayout, viewOf } from "./layout.ts";
import { SpareLink } from "./spare.ts";
import { reducedMotion } from "./theme.ts";

type Driver = "demonstration" | "recording" | "player";

/**
 * `tick`: time has moved. `change`: anything else has. `restart`: a new run has begun. `edit`: the workspace has
 * changed. `project`: so has where it is stored. `picture`: one was drawn, perhaps from a new place.
 */
export type Topic = "tick" | "change" | "restart" | "edit" | "project" | "picture";

/** What the user's hands are asking for. */
interface Held {
  right: number;
  forward: number;
  gait: Gait;
  mode: Mode;
}

/** Seconds. */
const SAME_MOMENT = 1e-6;

export class Session {
  readonly catalogue = catalogue();
  private readonly core = new Sandbox();
  private readonly listeners = new Map<Topic, Set<() => void>>();
  status = status_of(this.core);
  /** Every parameter's present value. */
  values = new Map<string, Value>();
  readonly workspace = new Workspace(this);
  readonly sliders = new Sliders(this);
  readonly rewind = new Rewind(this);
  readonly graph = new Graph(this);
  readonly scripts = new Scripts(this);
  readonly twin = new Twin(this);
  readonly imports = new Imported(this);
  readonly presets = new SavedPresets(this);
  readonly study: Study;
  readonly project: Project;
  layout = DEFAULT_LAYOUT;
  kind: Kind = "play";
  playing = false;
  /** Paused by a script that steps the run itself. From any other pause, a movement key plays on. */
  isStepped = false;
  speed = 1;
  /** What the last link or scenario had wrong. */
  problems: string[] = [];
  /** Why the core stopped for good, if it has. */
  crash: string | undefined;
  held: Held = { right: 0, forward: 0, gait: "jog", mode: "orient" };
  /** Milliseconds that the last frame spent simulating. */
  simulating = 0;
  /** Shows the user something that went wrong without harming the run. */
  tell: (notice: string) => void = () => undefined;

  /** `values` as the core last gave them. */
  private numbers: Float64Array = new Float64Array();
  /** Live input that came while the run was on its way to a time. It is given there, unless the user goes elsewhere first. */
  private waiting: (() => void)[] = [];
  private readonly spare = new SpareLink(() =>
    this.use((core) => core.timeline_link(viewOf(this.layout, this.status.scene))),
  );

  constructor(course: SiteCourse) {
    this.study = new Study(this, course);
    this.spare.link = location.hash;
    this.refresh();
    this.project = new Project(this);
  }

  /** The user's own play runs as a recording while it is rewound or looped. */
  get driver(): Driver {
    const { time, span, looped } = this.status;
    if (this.kind !== "play") return this.kind;
    return looped || time + SAME_MOMENT < span[1] ? "recording" : "player";
  }

  has(feature: Feature): boolean {
    return this.status.features.includes(feature);
  }

  /** Whether the run holds anything that the user has played by hand. */
  get hasPlayed(): boolean {
    return this.kind === "play" && this.status.cues > 0;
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
    return this.replace("Load a run", () => {
      if (!this.adopt(text, true).view) throw new Error(this.problems.join("; "));
      this.emit("edit");
      return [...this.problems, ...this.imports.problems];
    });
  }

  /** Opens a scenario or link that the user has brought, as its author left it. If it throws, nothing has changed. */
  open(text: string): void {
    this.replace("Open a run", () => {
      const [problems, opened] = [this.problems, this.adopt(text, false)];
      if (!opened.view) {
        this.report(problems);
        throw new Error(opened.problems.join("; "));
      }
      this.arrive(opened);
    });
  }

  /** Opens the page's address as its author left it. */
  visit(fragment: string): void {
    const link = fragment.length > 1 ? fragment : `#v=${this.catalogue.version}`;
    this.replace("Open a link", () => this.arrive(this.adopt(link, false)));
  }

  /** Plays another run of the open lesson or assignment on a loop, and leaves the view as the user has it. */
  repeat(link: string, label: string): void {
    this.replace(label, () => {
      this.start(link, "recording");
      this.rewind.repeatAll();
    });
  }

  /** Starts afresh with the present parameters, graph, scripts, imports and twin. */
  begin(kind: "demonstration" | "play", scene: Scene = this.status.scene): void {
    const script = kind === "demonstration" ? demonstration : { scene };
    const { seed, scene: left } = this.status;
    this.replace(script.scene === left ? "Start a new run" : "Change the scene", () => {
      const [params, twin] = [Object.fromEntries(this.values), this.twin.get()];
      const graph = JSON.parse(this.graph.json());
      const scenario = {
        version: this.catalogue.version,
        seed,
        params,
        graph,
        scripts: this.scripts.all(),
        imports: this.imports.current,
        ...script,
      };
      const usual = usualLayout(script.scene);
      if (usual !== usualLayout(left)) this.layout = { ...this.layout, ...usual };
      this.start(JSON.stringify(scenario), kind);
      if (twin) this.twin.set(twin);
      this.emit("restart");
    });
  }

  /** Plays the run again from its start, with the sliders where the user has put them. */
  restart(): void {
    if (this.kind === "demonstration") this.begin(this.kind);
    else if (this.kind === "play" && !this.hasPlayed) this.begin(this.kind);
    else {
      this.waiting = [];
      this.sliders.replay();
      this.play();
      this.emit("restart");
    }
  }

  /** Follows a run that undo or a project has put back. The user's own play waits for them. */
  returnTo(kind: Kind, wasPlaying: boolean): void {
    [this.kind, this.problems, this.isStepped, this.waiting] = [kind, [], false, []];
    this.sliders.forget();
    this.spare.expire();
    this.refresh();
    this.playing = wasPlaying && !this.hasPlayed && !reducedMotion.matches;
    this.emit("restart");
  }

  play(): void {
    [this.playing, this.isStepped] = [true, false];
    this.refresh("change");
  }

  /** A run that is on its way to another time goes on there. */
  pause(): void {
    if (this.status.heading === undefined) this.step(0);
    else this.travel(() => undefined);
  }

  step(ticks: number): void {
    if (ticks > 0) this.steer();
    this.seek(this.status.tick + ticks);
  }

  seek(tick: number): void {
    this.travel((core) => core.seek(Math.min(Math.max(tick, 0), 2 ** 32 - 1)));
  }

  /** Pauses wherever `go` leads. */
  travel(go: (core: Sandbox) => void): void {
    [this.playing, this.isStepped, this.waiting] = [false, false, []];
    this.spare.renew();
    const { time, heading = time } = this.use((core) => {
      go(core);
      return status_of(core);
    });
    this.sliders.carryBack(heading);
    this.refresh("change");
  }

  /** Plays this many more real seconds. Call it on every frame, paused or not. */
  advance(elapsed: number): void {
    const began = performance.now();
    // While playing, catching up is a part of advancing.
    const looked = !(this.playing && this.status.progress !== undefined) && this.rewind.lookAhead();
    this.simulating = performance.now() - began;
    if (!this.playing) {
      if (looked) this.refresh();
      return;
    }
    this.steer();
    this.spare.renew();
    const goesOn = this.use((core) => core.advance(elapsed * this.speed * this.study.pace));
    this.simulating = performance.now() - began;
    this.refresh();
    if (goesOn) return;
    if (this.kind === "demonstration") this.workspace.unrecorded(() => this.restart());
    else this.travel(() => undefined);
  }

  /** Lets the user drive from the shown tick. The input after it is dropped, as one step of undo. */
  takeOver(): void {
    if (this.defers(() => this.takeOver())) return;
    if (this.driver !== "player") {
      this.workspace.change({ label: "Take over", touches: RUN, cuts: true }, () => {
        this.use((core) => core.take_over());
        this.kind = "play";
      });
    }
    if (!this.playing && !this.isStepped && !this.status.out_of_time) this.play();
  }

  /** Gives the core live input. In a recording it is added at the playhead, as one step of undo. */
  give(input: (core: Sandbox) => void): void {
    if (this.defers(() => this.give(input))) return;
    if (this.driver === "player") this.use(input);
    else this.workspace.change({ label: "Add to the run", touches: RUN }, () => this.use(input));
    this.refresh();
  }

  /** Moves a slider as the user would, or returns why it cannot. */
  set(id: string, value: Value | string): string | undefined {
    return this.setAll([[id, value]])[0];
  }

  /** Moves sliders as one step of undo, and returns what was refused. */
  setAll(settings: Settings, label?: string): string[] {
    return this.sliders.move(settings, label);
  }

  arrange(change: Partial<Layout>): void {
    this.workspace.change({ label: "Change the view", touches: ["view"] }, () => {
      this.layout = { ...this.layout, ...change };
    });
    this.emit("change");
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
    return this.use((core) => state_name(core, twin));
  }

  /** The fragment that replays the run up to the shown tick. */
  link(): string {
    return this.crash ? this.spare.link : this.use((core) => core.recording_link(this.view));
  }

  /** The fragment that replays the whole timeline, and opens on the shown tick if that is paused. */
  wholeLink(change: Partial<View> = {}): string {
    return this.crash ? this.spare.link : this.use((core) => core.timeline_link({ ...this.view, ...change }));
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
    const [{ armed, holding, matching }, driver, hadPlayed] = [this.status, this.driver, this.hasPlayed];
    this.status = this.use(status_of);
    const [old, numbers] = [this.numbers, this.use((core) => core.values())];
    let moved = numbers.length !== old.length;
    for (let index = 0; index < numbers.length && !moved; index++) moved = numbers[index] !== old[index];
    if (moved) [this.numbers, this.values] = [numbers, this.named(numbers)];
    if (topics.includes("edit")) this.spare.hurry();
    this.emit("tick", ...topics);
    const isHandedOver = this.driver !== driver || this.hasPlayed !== hadPlayed;
    const { status } = this;
    const isOther =
      moved || isHandedOver || status.armed !== armed || status.holding !== holding || status.matching !== matching;
    if (isOther && !topics.includes("change")) this.emit("change");
    if (status.heading === undefined && this.waiting.length > 0) for (const act of this.waiting.splice(0)) act();
  }

  emit(...topics: Topic[]): void {
    for (const topic of topics) for (const listener of this.listeners.get(topic) ?? []) listener();
  }

  /** Whatever this action does to the run and its view is one step of undo. */
  replace<T>(label: string, action: () => T): T {
    return this.workspace.change({ label, touches: CORE }, action);
  }

  private get view(): View {
    return viewOf(this.layout, this.status.scene, this.playing ? undefined : this.use((core) => core.wanted_tick()));
  }

  private adopt(text: string, keepCamera: boolean): Opened {
    const answer = answerOf(this);
    const opened = this.use((core) => core.open(text, keepCamera));
    this.problems = opened.problems;
    if (opened.view) {
      this.layout = layoutOf(opened.view, this.use(status_of).scene);
      this.follow("recording");
      this.study.follow();
      followHandout(this, answer);
    }
    this.refresh("change");
    return opened;
  }

  private arrive({ view, scripted }: Opened): void {
    const { lesson } = this.study;
    if (!view) return;
    if (!scripted && lesson && !lesson.figure) this.study.resume(lesson, view);
    else if (!scripted) this.begin(this.status.scene === demonstration.scene ? "demonstration" : "play");
    else if (view.paused === undefined) this.play();
    // For someone who asks for less motion, nothing starts moving by itself.
    const still = view.paused ?? (reducedMotion.matches && this.driver !== "player" ? 1 : undefined);
    if (still !== undefined) this.travel((core) => core.head_for_tick(still));
    if (lesson?.figure) this.pause();
  }

  /** Plays a run of our own making, in the present view. */
  private start(text: string, kind: Kind): void {
    this.use((core) => core.open(text, true));
    this.follow(kind);
    this.play();
  }

  /** Follows a run that the core has just opened. */
  private follow(kind: Kind): void {
    [this.kind, this.playing, this.waiting] = [kind, false, []];
    this.sliders.forget();
    this.spare.expire();
    this.imports.follow();
  }

  /** Going the rest of the way at once could hold the page for seconds. */
  private defers(act: () => void): boolean {
    const { heading } = this.status;
    if (heading !== undefined) this.waiting.push(act);
    return heading !== undefined;
  }

  private steer(): void {
    const { right, forward, gait, mode } = this.held;
    if (this.driver === "player") this.use((core) => core.steer(right, forward, gait, mode));
  }
}
