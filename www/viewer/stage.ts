// The frame loop: plays the session against real time, draws it when WebGL2 allows, and sleeps when nothing moves.

import { Costs } from "../core/costs.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { reducedMotion } from "../core/theme.ts";
import type { FileRef, Painter, Sandbox } from "../pkg/footwork.js";
import { Easel } from "./easel.ts";
import { FULL, Governor, type Quality } from "./quality.ts";

/** After a stall, such as a hidden tab, time is dropped rather than caught up. */
const LONGEST_FRAME = 0.1;
/** A camera that is given less time than this would seem to have stopped. */
const SHORTEST_FRAME = 1 / 240;
/** While paused, the camera has at most this many seconds after a change to come to rest. */
const SETTLING = 0.8;
/** Any of these may have edited the recording, or brought a gamepad to be read. */
const STIRRINGS = [
  "keydown",
  "keyup",
  "pointerdown",
  "pointerup",
  "pointercancel",
  "click",
  "focusin",
  "gamepadconnected",
];

/** A frame that takes more milliseconds than this was a hidden tab's. */
const LONGEST_COUNTED = 5000;

const updated = (core: Sandbox): number | undefined => core.signal("crowd.updated");

/** A file's clip in the run's place. Without a `clip` it is at rest, and without a `time` it plays by itself. */
export interface Preview {
  file: FileRef;
  clip?: number;
  time?: number;
}

interface Listeners {
  /** Hears why there is no picture, and undefined once there is one again. */
  onTrouble: (reason: string | undefined) => void;
  /** Runs before each frame, with the seconds since the last. Returns whether it needs the next frame too. */
  onFrame: (elapsed: number) => boolean;
}

export class Stage {
  /** While set, every frame is drawn and handed to it. The canvas can be read only then. */
  onPicture: ((canvas: HTMLCanvasElement) => void) | undefined;
  readonly costs = new Costs();
  /** What the last picture was drawn with. */
  quality = FULL;

  private readonly easel: Easel;
  private readonly governor = new Governor();
  private readonly life = new AbortController();
  private running = false;
  private scheduled = false;
  /** When the last frame began, or the loop was woken. */
  private last = 0;
  /** Seconds. */
  private sinceChange = 0;
  /** Whether the picture is out of date, and whether it is only being redrawn for the camera or at full quality. */
  private stale = true;
  private unsettled = false;
  /** The pictures since a frame last went without one. */
  private streak = 0;
  private isDragging = false;
  private previewTime = 0;
  /** When this frame's own work ended, and what the page had taken of it. */
  private readonly page = { from: 0, ms: 0 };

  constructor(
    private readonly session: Session,
    private readonly shell: Shell,
    canvas: HTMLCanvasElement,
    private readonly listeners: Listeners,
  ) {
    const { signal } = this.life;
    const wake = (): void => this.wake();
    const stir = ({ type }: Event): void => {
      if (type.startsWith("pointer")) this.isDragging = type === "pointerdown";
      this.schedule();
    };
    this.easel = new Easel(canvas, { onTrouble: listeners.onTrouble, onStale: wake });
    const sight = new IntersectionObserver((entries) => this.run(entries.at(-1)?.isIntersecting ?? true));
    if (shell.embedded) sight.observe(shell.root);
    else this.run(true);
    for (const type of STIRRINGS) addEventListener(type, stir, { signal, capture: true });
    // A browser may drop a hidden tab's picture.
    document.addEventListener("visibilitychange", wake, { signal });
    const stops = [
      session.on("change", wake),
      session.on("change", () => session.playing && shell.preview && this.preview(undefined)),
      session.on("restart", () => this.fadeIn()),
      shell.onChange(wake),
      () => sight.disconnect(),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
  }

  /** Has the picture drawn again. */
  wake(): void {
    this.stale = true;
    this.schedule();
  }

  /** Pauses the run and shows a file in its place, until this is called with undefined or the run plays. */
  preview(preview: Preview | undefined): void {
    if (preview && this.session.playing) this.session.pause();
    this.previewTime = 0;
    this.shell.update({ preview });
  }

  /** Draws now at full quality, and returns the canvas to be read at once, or undefined if there is no picture. */
  still(): HTMLCanvasElement | undefined {
    return !this.session.crash && this.draw(0, FULL, FULL) ? this.easel.canvas : undefined;
  }

  close(): void {
    this.life.abort();
    this.running = false;
    this.easel.close();
  }

  /** Off screen, nothing is simulated or drawn. */
  private run(running: boolean): void {
    this.running = running;
    if (!running) return;
    if (this.easel.open() && this.easel.isSoftware) this.governor.startLow();
    this.wake();
  }

  private schedule(from = performance.now()): void {
    if (this.scheduled || !this.running) return;
    this.scheduled = true;
    this.last = from;
    requestAnimationFrame(this.frame);
  }

  private fadeIn(): void {
    if (!reducedMotion.matches) this.easel.canvas.animate({ opacity: [0, 1] }, { duration: 400, easing: "ease-out" });
  }

  private readonly frame = (now: number): void => {
    const interval = Math.max(now - this.last, 0);
    let goesOn = this.running;
    try {
      if (goesOn) {
        this.session.attempt(() => {
          goesOn = this.play(interval);
        });
      }
    } finally {
      this.scheduled = false;
      if (goesOn && !this.session.crash) this.schedule(now);
      else this.streak = 0;
    }
  };

  /** One frame. Returns whether another is needed. */
  private play(interval: number): boolean {
    const { session, shell, governor } = this;
    const elapsed = Math.min(interval / 1000, LONGEST_FRAME);
    const { status } = session;
    const began = performance.now();
    const isPolled = this.listeners.onFrame(elapsed);
    session.advance(elapsed);
    this.page.ms = performance.now() - began - session.simulating;

    const isLooping = shell.preview?.clip !== undefined && shell.preview.time === undefined && !reducedMotion.matches;
    const isLive = session.playing || isLooping || Boolean(this.onPicture);
    if (isLooping) this.previewTime += elapsed;
    this.sinceChange = isLive || this.stale ? 0 : this.sinceChange + elapsed;
    if (isLive || this.stale || this.unsettled) {
      const isRough = isLive || (this.isDragging && this.streak > 0 && this.stale);
      if (this.streak > 1 && this.quality === governor.quality && !shell.quality) governor.hear(interval);
      this.stale = false;
      const moving = shell.quality ?? governor.quality;
      const drawn = this.draw(Math.max(elapsed, SHORTEST_FRAME), moving, isRough ? moving : (shell.quality ?? FULL));
      if (drawn) this.onPicture?.(this.easel.canvas);
      this.streak = drawn ? this.streak + 1 : 0;
    } else this.streak = 0;

    if (session.playing) this.count(interval, session.status.tick - status.tick);
    // While paused, the status changes only for as long as the rest of the recording is being simulated.
    return isLive || isPolled || this.stale || this.unsettled || session.status !== status;
  }

  private count(interval: number, ticks: number): void {
    const { session, costs } = this;
    if (interval > LONGEST_COUNTED || ticks < 0) return;
    costs.add("frame", interval);
    costs.add("simulate", session.simulating);
    costs.add("updates", ticks * (session.has("crowd") ? (session.use(updated) ?? 1) : 1));
    this.page.from = performance.now();
    // The components that this frame has touched are rendered before this.
    queueMicrotask(this.countPage);
  }

  private readonly countPage = (): void => this.costs.add("page", this.page.ms + performance.now() - this.page.from);

  /** It takes one quality if the camera is moving, and the other if it is at rest. */
  private draw(elapsed: number, moving: Quality, resting: Quality): boolean {
    const { session, shell, easel } = this;
    const painter = easel.begin(shell.theme, session.layout.overlays);
    this.unsettled = false;
    if (!painter) return false;
    const failure = session.use((core) => {
      const isMoving = painter.follow(core, elapsed) && this.sinceChange < SETTLING;
      this.quality = isMoving ? moving : resting;
      this.unsettled = isMoving || this.quality !== (shell.quality ?? FULL);
      easel.setQuality(this.quality);
      return this.paint(painter, core);
    });
    if (!easel.finish(failure)) return false;
    session.emit("picture");
    return true;
  }

  private paint(painter: Painter, core: Sandbox): string | undefined {
    const { costs, shell } = this;
    if (shell.preview) {
      const { file, clip, time = this.previewTime } = shell.preview;
      return painter.draw_file(core, file.name, file.hash ?? "", clip, time);
    }
    const began = performance.now();
    painter.pack(core);
    const packed = performance.now();
    const failure = painter.draw(core);
    // The first picture of a run compiles shaders and builds meshes.
    if (this.session.playing && this.streak > 0) {
      costs.add("pack", packed - began);
      costs.add("draw", performance.now() - packed);
    }
    costs.drawCalls = painter.draw_calls();
    costs.triangles = painter.triangles();
    costs.crowdDrawn = painter.crowd_drawn();
    return failure;
  }
}
