// The frame loop: plays the session against real time, and draws it when WebGL2 allows.

import { Painter, type Theme } from "../pkg/footwork.js";
import { messageOf, type Session } from "./session.ts";

/** After a stall, such as a hidden tab, time is dropped rather than caught up. */
const LONGEST_FRAME = 0.1;
/** A paused picture is redrawn for this many seconds after a change, while the camera comes to rest. */
const SETTLING = 0.8;
const MOST_PIXELS = 4e6;

export class Stage {
  private painter: Painter | undefined;
  private awakeUntil = 0;
  private last = performance.now();

  /** `onTrouble` hears why there is no picture, and undefined once there is one again. */
  constructor(
    private readonly session: Session,
    private readonly canvas: HTMLCanvasElement,
    private theme: Theme,
    private readonly onTrouble: (reason: string | undefined) => void,
  ) {
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser never gives the context back.
      event.preventDefault();
      if (!session.crash) this.painter?.free();
      this.painter = undefined;
      onTrouble("The browser took the WebGL2 context away. The picture will return when it is given back.");
    });
    canvas.addEventListener("webglcontextrestored", () => this.connect());
    new ResizeObserver(() => this.wake()).observe(canvas);
    session.on("change", () => this.wake());
    session.on("restart", () => canvas.animate({ opacity: [0, 1] }, { duration: 400, easing: "ease-out" }));
    this.connect();
    requestAnimationFrame((now) => this.frame(now));
  }

  setTheme(theme: Theme): void {
    this.theme = theme;
    this.wake();
  }

  wake(): void {
    this.awakeUntil = Number.POSITIVE_INFINITY;
  }

  private connect(): void {
    const context = this.canvas.getContext("webgl2", { antialias: true, depth: true, alpha: false });
    if (!context) {
      this.onTrouble("WebGL2 is not available in this browser, so the character cannot be drawn.");
      return;
    }
    try {
      this.painter = new Painter(context);
      this.onTrouble(undefined);
      this.wake();
    } catch (error) {
      this.onTrouble(`WebGL2 could not be set up, so the character cannot be drawn: ${messageOf(error)}`);
    }
  }

  private frame(now: number): void {
    if (this.session.crash) return;
    requestAnimationFrame((next) => this.frame(next));
    const elapsed = Math.min(Math.max(now - this.last, 0) / 1000, LONGEST_FRAME);
    this.last = now;
    this.session.attempt(() => {
      this.session.advance(elapsed);
      if (this.session.playing || now < this.awakeUntil) this.draw(elapsed);
      this.awakeUntil = Math.min(this.awakeUntil, now + 1000 * SETTLING);
    });
  }

  private draw(elapsed: number): void {
    const { canvas, painter, theme } = this;
    const area = canvas.clientWidth * canvas.clientHeight;
    if (!painter || area === 0) return;
    const scale = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / area));
    const [width, height] = [Math.ceil(canvas.clientWidth * scale), Math.ceil(canvas.clientHeight * scale)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { overlays } = this.session.layout;
    this.session.use((core) => painter.draw(core, { width, height, theme, overlays }, elapsed));
  }
}
