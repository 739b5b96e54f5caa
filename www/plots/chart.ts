// One chart of signals, with the twin's dashed. A session's charts show one span of time and share one cursor.
//
// It is drawn straight from the core's memory. A plotting library wants new arrays and paths on every frame.

import type { Session } from "../core/session.ts";
import { type Reading, readSignal } from "../core/tape.ts";
import type { SignalInfo } from "../pkg/footwork.js";
import { clamp } from "../timeline/window.ts";
import { READINGS_A_SECOND } from "../ui/hooks.ts";
import { fixed } from "../ui/text.ts";
import { Axes, css, FINE } from "./axes.ts";
import { references, traceBand } from "./band.ts";
import { strokesOf } from "./strokes.ts";

/** A parameter that a signal is compared with, drawn as a level line. */
const GUIDES = new Map([["pivot.dot", "pivot.threshold"]]);
/** Times this close, in seconds, are the same tick. */
const TOLERANCE = 1e-6;
const SOLID: number[] = [];

/** The pointer's share of the way across any of a session's charts. */
interface Cursor {
  share: number | undefined;
  charts: Set<Chart>;
}
const cursors = new WeakMap<Session, Cursor>();

interface Line {
  /** Its signal's place in the catalogue. */
  signal: number;
  isTwin: boolean;
  isStepped: boolean;
  isPale: boolean;
  colour: string;
  /** Under the cursor, or else at the shown tick; NaN for none. */
  value: number;
  /** At the ruler's end. */
  ruled: number;
}

export class Chart {
  private readonly axes: Axes;
  private readonly lines: Line[];
  private readonly bands: number[];
  private readonly guide: string | undefined;
  private readonly colours: Record<"band" | "guide" | "text" | "surface", string>;
  private readonly cursor: Cursor;
  private readonly life = new AbortController();
  private dashes = { twin: SOLID, guide: SOLID };
  /** It only grows, so that the axis holds still; a new run resets it. */
  private readonly extent = { low: 0, high: 0, length: 0, fits: false };
  private announced = 0;
  private isDue = false;

  /** `onValue` hears each signal's value, then the twin's. */
  constructor(
    private readonly session: Session,
    private readonly signals: SignalInfo[],
    twin: boolean,
    private readonly context: CanvasRenderingContext2D,
    private readonly onValue: (line: number, value: number) => void,
  ) {
    const { canvas } = context;
    const ids = signals.map((signal) => signal.id);
    const placeOf = (signal: SignalInfo): number => session.catalogue.signals.findIndex(({ id }) => id === signal.id);
    this.axes = new Axes(canvas, signals.length === 1 ? (signals[0]?.names ?? []) : []);
    this.lines = (twin ? [false, true] : [false]).flatMap((isTwin) =>
      strokesOf(signals).map(({ signal, colour, isPale }) => ({
        signal: placeOf(signal),
        isTwin,
        isStepped: signal.names.length > 0,
        isPale,
        colour: css(canvas, colour),
        value: Number.NaN,
        ruled: Number.NaN,
      })),
    );
    this.bands = references(session, ids).map(placeOf);
    this.guide = ids.map((id) => GUIDES.get(id)).find(Boolean);
    const [band, guide, text, surface] = ["--input", "--muted", "--text", "--surface"].map((it) => css(canvas, it));
    this.colours = { band, guide, text, surface } as Chart["colours"];
    this.cursor = cursors.get(session) ?? { share: undefined, charts: new Set() };
    cursors.set(session, this.cursor);
    this.cursor.charts.add(this);
    this.listen();
    this.resize();
  }

  destroy(): void {
    this.life.abort();
    this.cursor.charts.delete(this);
  }

  private listen(): void {
    const { session, axes, cursor } = this;
    const [{ canvas }, { signal }] = [this.context, this.life];
    const shareAt = ({ offsetX }: MouseEvent): number | undefined => {
      const share = ((offsetX * canvas.width) / canvas.clientWidth - axes.left) / axes.width;
      return share >= 0 && share <= 1 ? share : undefined;
    };
    const point = (share: number | undefined): void => {
      cursor.share = share;
      for (const chart of cursor.charts) chart.update();
    };
    const scrub = (share: number | undefined): void => {
      if (share !== undefined) session.attempt(() => session.rewind.scrub(axes.timeAt(share)));
    };
    canvas.addEventListener("pointermove", (event) => point(shareAt(event)), { signal });
    canvas.addEventListener("pointerleave", () => point(undefined), { signal });
    canvas.addEventListener("click", (event) => scrub(shareAt(event)), { signal });
    canvas.addEventListener("contextrestored", () => this.resize(), { signal });
    const observer = new ResizeObserver(() => this.resize());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    signal.addEventListener("abort", session.on("tick", this.update));
  }

  private resize(): void {
    const { canvas } = this.context;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.axes.resize(this.context);
    const dash = (on: number, off: number): number[] => [on * devicePixelRatio, off * devicePixelRatio];
    this.dashes = { twin: dash(5, 3), guide: dash(2, 3) };
    this.extent.fits = false;
    this.update();
  }

  /** A script may step a thousand times in one go, and only the last can be seen. */
  private readonly update = (): void => {
    if (!this.isDue) queueMicrotask(this.settle);
    this.isDue = true;
  };

  private readonly settle = (): void => {
    this.isDue = false;
    if (!this.life.signal.aborted) this.session.attempt(this.redraw);
  };

  private readonly redraw = (): void => {
    const { session, axes, extent } = this;
    const { time, span } = session.status;
    if (span[1] < extent.length) {
      Object.assign(extent, { low: 0, high: 0, fits: false });
      axes.forgetRows();
    }
    extent.length = span[1];
    axes.span = session.rewind.plotSpan();
    if (extent.fits) this.paint();
    // The lines are measured as they are drawn, so a new peak means drawing them again.
    for (let tries = 0; tries < 2 && !extent.fits; tries++) {
      axes.setRange(Math.max(extent.high, -extent.low), extent.low < -0.05 * Math.max(1, extent.high));
      this.paint();
    }
    // Numbers that change on every frame cannot be read, and each would be a new string.
    const beat = Math.floor((time * READINGS_A_SECOND) / session.speed);
    if (session.playing && beat === this.announced) return;
    this.announced = beat;
    for (const [index, line] of this.lines.entries()) this.onValue(index, line.value);
  };

  private paint(): void {
    const { session, axes, context, extent } = this;
    const { share } = this.cursor;
    const time = share === undefined ? session.status.time : axes.timeAt(share);
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    axes.paint(context);
    let hasBand = false;
    for (const signal of this.bands) {
      this.beginFinePath();
      hasBand = traceBand(context, axes, readSignal(session, false, signal, axes.span)) || hasBand;
      this.ink(this.colours.band, 0.3).fill();
    }
    context.canvas.classList.toggle("banded", hasBand);
    if (this.guide) this.paintGuide(Number(session.values.get(this.guide)));
    for (const line of this.lines) {
      this.beginFinePath();
      this.trace(line, readSignal(session, line.isTwin, line.signal, axes.span), time);
      context.lineWidth = (line.isPale ? 3.25 : line.isStepped ? 1.25 : 1.75) * axes.unit;
      context.setLineDash(line.isTwin ? this.dashes.twin : SOLID);
      this.ink(line.colour, line.isPale ? 0.5 : 1).stroke();
    }
    extent.fits = axes.holds(extent.low) && axes.holds(extent.high);
    this.paintPlayhead();
    if (share !== undefined) this.paintCursor(time);
    if (session.rewind.ruler !== undefined) this.paintRuler(session.rewind.ruler, time);
    context.globalAlpha = 1;
  }

  /** Adds a line to the path, with gaps where it is undefined, and notes its extent and its value at `time`. */
  private trace(line: Line, { numbers, start, end }: Reading, time: number): void {
    const { axes, context, extent } = this;
    let last = -1;
    let isFound = time <= 0;
    const ruler = this.session.rewind.ruler ?? -1;
    line.value = line.ruled = Number.NaN;
    for (let at = start; at < end; at += 2) {
      const moment = numbers[at] as number;
      const value = numbers[at + 1] as number;
      if (!isFound && moment >= time - TOLERANCE) {
        line.value = value;
        isFound = true;
      }
      if (moment <= ruler + TOLERANCE) line.ruled = value;
      if (!Number.isFinite(value)) {
        last = -1;
        continue;
      }
      if (value < extent.low) extent.low = value;
      if (value > extent.high) extent.high = value;
      const x = axes.x(moment);
      const y = axes.y(axes.levelOf(value));
      if (last < 0) context.moveTo(x, y);
      else if (line.isStepped) context.lineTo(last, y);
      // The middle of a level stretch adds nothing.
      if (value !== numbers[at - 1] || value !== numbers[at + 3] || at + 2 === end) context.lineTo(x, y);
      last = x;
    }
  }

  private paintGuide(value: number): void {
    const { axes, context, extent } = this;
    // It must be seen before the signal has come near it.
    extent.low = Math.min(extent.low, value);
    extent.high = Math.max(extent.high, value);
    const y = Math.round(axes.y(value) / FINE);
    context.beginPath();
    context.moveTo(axes.left, y);
    context.lineTo(axes.left + axes.width, y);
    context.lineWidth = axes.thin;
    context.setLineDash(this.dashes.guide);
    this.ink(this.colours.guide, 1).stroke();
    context.textAlign = "left";
    context.fillText("threshold", axes.left + axes.gap, y + axes.gap);
  }

  /** A line at the shown tick, and a veil over what comes after it. */
  private paintPlayhead(): void {
    const { left, top, width, height, thin } = this.axes;
    const x = Math.round(this.axes.x(this.session.status.time) / FINE);
    this.ink(this.colours.surface, 0.25).fillRect(x, top, left + width - x + 2, height);
    this.ink(this.colours.text, 0.7).fillRect(x, top, thin, height);
  }

  /** Shades the time between two moments, and writes how long it is and how far the first signal moves in it. */
  private paintRuler(from: number, to: number): void {
    const { axes, context, lines, signals } = this;
    const within = (time: number): number => clamp(axes.x(time) / FINE, axes.left, axes.left + axes.width);
    const [start, end] = [within(from), within(to)];
    this.ink(this.colours.text, 0.1).fillRect(start, axes.top, end - start, axes.height);
    this.ink(this.colours.text, 1).fillRect(start, axes.top, axes.thin, axes.height);
    const change = lines[0] && !lines[0].isStepped ? lines[0].value - lines[0].ruled : Number.NaN;
    const moved = Number.isNaN(change) ? "" : `, ${change > 0 ? "+" : ""}${fixed(change, 2)} ${signals[0]?.unit}`;
    const isLate = start > axes.left + axes.width / 2;
    context.textAlign = isLate ? "right" : "left";
    const words = `${fixed(1000 * (to - from), 0)} ms${moved}`;
    context.fillText(words, start + (isLate ? -axes.gap : axes.gap), axes.top + 1.5 * axes.gap);
  }

  private paintCursor(time: number): void {
    const { axes, context } = this;
    const x = axes.x(time) / FINE;
    this.ink(this.colours.guide, 0.6).fillRect(Math.round(x), axes.top, axes.thin, axes.height);
    for (const { value, colour } of this.lines.filter((line) => !Number.isNaN(line.value))) {
      context.beginPath();
      context.arc(x, axes.y(axes.levelOf(value)) / FINE, 3 * axes.unit, 0, 2 * Math.PI);
      this.ink(colour, 1).fill();
    }
  }

  /** Until the next `ink`, the path takes the axes' fine parts of a pixel. */
  private beginFinePath(): void {
    this.context.beginPath();
    this.context.scale(1 / FINE, 1 / FINE);
  }

  private ink(colour: string, opacity: number): CanvasRenderingContext2D {
    const { context } = this;
    context.resetTransform();
    context.fillStyle = context.strokeStyle = colour;
    context.globalAlpha = opacity;
    return context;
  }
}
