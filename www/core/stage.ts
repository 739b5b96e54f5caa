// The frame loop: plays the session against real time, and draws it when WebGL2 allows.

import { Painter } from "../pkg/footwork.js";
import { messageOf, type Session } from "./session.ts";
import type { Shell } from "./shell.ts";
import { reducedMotion } from "./theme.ts";

/** After a stall, such as a hidden tab, time is dropped rather than caught up. */
const LONGEST_FRAME = 0.1;
/** A paused picture is redrawn for this many seconds after a change, while the camera comes to rest. */
const SETTLING = 0.8;
const MOST_PIXELS = 4e6;

interface Listeners {
  /** Hears why there is no picture, and undefined once there is one again. */
  onTrouble: (reason: string | undefined) => void;
  /** Runs before each frame, with the seconds since the last. */
  onFrame: (elapsed: number) => void;
}

export class Stage {
  /** While set, every frame is drawn and handed to it. The canvas can be read only then. */
  onPicture: ((canvas: HTMLCanvasElement) => void) | undefined;

  private context: WebGL2RenderingContext | null | undefined;
  private painter: Painter | undefined;
  private awakeUntil = 0;
  private last = performance.now();
  private running = false;
  private scheduled = false;
  private readonly life = new AbortController();

  constructor(
    private readonly session: Session,
    private readonly shell: Shell,
    private readonly canvas: HTMLCanvasElement,
    private readonly listeners: Listeners,
  ) {
    const { signal } = this.life;
    canvas.addEventListener("webglcontextlost", (event) => this.lose(event), { signal });
    canvas.addEventListener("webglcontextrestored", () => this.connect(), { signal });
    const size = new ResizeObserver(() => this.wake());
    const sight = new IntersectionObserver((entries) => this.run(entries.at(-1)?.isIntersecting ?? true));
    size.observe(canvas);
    if (shell.embedded) sight.observe(shell.root);
    else this.run(true);
    const stops = [
      session.on("change", () => this.wake()),
      session.on("restart", () => this.fadeIn()),
      shell.onChange(() => this.wake()),
      () => size.disconnect(),
      () => sight.disconnect(),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
  }

  wake(): void {
    this.awakeUntil = Number.POSITIVE_INFINITY;
  }

  /** Draws now, and returns the canvas to be read at once, or undefined if there is no picture. */
  still(): HTMLCanvasElement | undefined {
    return !this.session.crash && this.draw(0) ? this.canvas : undefined;
  }

  /** A page gets only about sixteen WebGL contexts, so this one is given back rather than left to be collected. */
  close(): void {
    this.life.abort();
    this.running = false;
    this.freePainter();
    this.context?.getExtension("WEBGL_lose_context")?.loseContext();
  }

  /** Off screen, nothing is simulated or drawn. The context is not asked for until it is first needed. */
  private run(running: boolean): void {
    this.running = running;
    if (!running) return;
    if (this.context === undefined) this.connect();
    this.last = performance.now();
    this.wake();
    this.schedule();
  }

  private schedule(): void {
    if (!this.scheduled) requestAnimationFrame((now) => this.frame(now));
    this.scheduled = true;
  }

  private fadeIn(): void {
    if (!reducedMotion.matches) this.canvas.animate({ opacity: [0, 1] }, { duration: 400, easing: "ease-out" });
  }

  private connect(): void {
    const { onTrouble } = this.listeners;
    this.context = this.canvas.getContext("webgl2", { antialias: true, depth: true, stencil: true, alpha: false });
    if (!this.context) {
      onTrouble("WebGL2 is not available in this browser, so the character cannot be drawn.");
      return;
    }
    try {
      this.painter = new Painter(this.context);
      onTrouble(undefined);
      this.wake();
    } catch (error) {
      onTrouble(`WebGL2 could not be set up, so the character cannot be drawn: ${messageOf(error)}`);
    }
  }

  private lose(event: Event): void {
    // Without this, the browser never gives the context back.
    event.preventDefault();
    this.freePainter();
    this.listeners.onTrouble(
      "The browser took the WebGL2 context away. The picture will return when it is given back.",
    );
  }

  private freePainter(): void {
    if (!this.session.crash) this.painter?.free();
    this.painter = undefined;
  }

  private frame(now: number): void {
    this.scheduled = false;
    if (this.session.crash || !this.running) return;
    this.schedule();
    const elapsed = Math.min(Math.max(now - this.last, 0) / 1000, LONGEST_FRAME);
    this.last = now;
    this.session.attempt(() => {
      this.listeners.onFrame(elapsed);
      this.session.advance(elapsed);
      const wanted = this.session.playing || now < this.awakeUntil || this.onPicture;
      if (wanted && this.draw(elapsed)) this.onPicture?.(this.canvas);
      this.awakeUntil = Math.min(this.awakeUntil, now + 1000 * SETTLING);
    });
  }

  private draw(elapsed: number): boolean {
    const { canvas, painter } = this;
    const area = canvas.clientWidth * canvas.clientHeight;
    if (!painter || area === 0) return false;
    const scale = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / area));
    const [width, height] = [Math.ceil(canvas.clientWidth * scale), Math.ceil(canvas.clientHeight * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { overlays } = this.session.layout;
    this.session.use((core) => painter.draw(core, { width, height, theme: this.shell.theme, overlays }, elapsed));
    this.session.emit("picture");
    return true;
  }
}
