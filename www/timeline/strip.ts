// Paints a stretch of the recording: event marks, state bands, foot contacts and the seconds, from top to bottom.

import type { Session } from "../core/session.ts";
import { eventName, type Reading, readTimeline } from "../core/tape.ts";
import { Lane } from "../pkg/footwork.js";
import { titled } from "../ui/text.ts";
import { clamp, type Span } from "./window.ts";

/** The strip is painted this many units tall, in whole units, which JavaScript need not allocate. */
const HEIGHT = 500;
type Row = { top: number; height: number };
const STATES: Row = { top: 120, height: 160 };
const STATES_OVER_TWIN: Row = { top: 120, height: 120 };
const TWIN_STATES: Row = { top: 250, height: 30 };
const LEFT: Row = { top: 300, height: 35 };
const RIGHT: Row = { top: 345, height: 35 };

/** The CSS variable for each state's bands. */
const STATE_COLOURS = new Map([
  ["start", "--input"],
  ["cycle", "--velocity"],
  ["stop", "--acceleration"],
  ["pivot", "--pivot"],
  ["jump", "--lean"],
  ["fall", "--left"],
  ["ragdoll", "--skid"],
  ["get_up", "--right"],
  ["turn", "--pivot"],
  ["roll", "--lean"],
  ["strafe", "--velocity"],
  ["attack", "--skid"],
  ["kick", "--acceleration"],
  ["dodge", "--input"],
  ["recoil", "--left"],
]);

/** About the origin, in tens of units. Other kinds of event are dots. */
const SHAPES = new Map([
  ["pivot", "M0-4l4 4-4 4-4-4z"],
  ["land", "M-4-3h8L0 4z"],
  ["ragdoll", "M-3-3h6v6h-6z"],
  ["get_up", "M-4 4h8L0-3z"],
]);
const DOT = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";

interface Label {
  text: string;
  width: number;
}

export class Strip {
  /** What would otherwise be made again on every frame. */
  private readonly colours = new Map<string, string>();
  private readonly shapes = new Map<string, Path2D>();
  private readonly labels = new Map<string | number, Label>();
  /** In units, and in CSS pixels. */
  private width = 0;
  private pixels = 0;

  /** It reads each colour once, so a new theme needs a new strip. `span` is changed in place by its owner. */
  constructor(
    private readonly session: Session,
    private readonly context: CanvasRenderingContext2D,
    private readonly span: Span,
  ) {
    this.resize();
  }

  resize(): void {
    const { context } = this;
    const { canvas } = context;
    this.pixels = canvas.clientWidth;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    this.width = Math.ceil((canvas.width * HEIGHT) / canvas.height) || 0;
    context.scale(canvas.height / HEIGHT, canvas.height / HEIGHT);
    Object.assign(context, { font: "100px system-ui, sans-serif", textBaseline: "middle" });
  }

  /** A time's place in CSS pixels. */
  across(time: number): number {
    return this.pixels * clamp(this.x(time) / this.width || 0, 0, 1);
  }

  paint(): void {
    const { session, span, width } = this;
    if (width === 0) return;
    this.context.clearRect(0, 0, width, HEIGHT);
    this.ink("--sunken").fillRect(0, STATES.top, width, STATES.height);
    this.seconds();
    this.lanes(readTimeline(session, false, span), session.status.twin ? STATES_OVER_TWIN : STATES);
    if (session.status.twin) this.lanes(readTimeline(session, true, span), TWIN_STATES);
  }

  /** Of the twin, only the states are shown. */
  private lanes({ numbers, start, end }: Reading, states: Row): void {
    for (let at = start; at < end && (states !== TWIN_STATES || numbers[at] === Lane.State); at += 4) {
      const lane = numbers[at];
      const left = this.x(numbers[at + 1] as number);
      const right = this.x(numbers[at + 2] as number);
      const value = (numbers[at + 3] as number) | 0;
      if (lane === Lane.State)
        this.state(this.session.graph.stateNames(states === TWIN_STATES)[value] ?? "", left, right, states);
      else if (lane === Lane.Left) this.band(left, right, LEFT, "--left", 1);
      else if (lane === Lane.Right) this.band(left, right, RIGHT, "--right", 1);
      else if (lane === Lane.Setting) this.ink("--accent").fillRect(left - 10, 70, 20, 50);
      else this.mark(eventName(value), left, right);
    }
  }

  private state(name: string, left: number, right: number, row: Row): void {
    const colour = STATE_COLOURS.get(name);
    if (row === TWIN_STATES) this.band(left, right, row, colour ?? "--muted", colour ? 0.75 : 0.35);
    else {
      this.band(left, right, row, colour ?? "--muted", colour ? 0.3 : 0.14);
      this.label(name, left + 30, right, row.top + row.height / 2, "--text");
    }
  }

  private mark(kind: string, x: number, next: number): void {
    let shape = this.shapes.get(kind);
    if (!shape) {
      shape = new Path2D();
      shape.addPath(new Path2D(SHAPES.get(kind) ?? DOT), { a: 10, d: 10, f: 60 });
      this.shapes.set(kind, shape);
    }
    this.context.translate(x, 0);
    this.ink("--text").fill(shape);
    this.context.translate(-x, 0);
    this.label(kind, x + 60, next - 50, 60, "--muted");
  }

  private seconds(): void {
    const second = this.width / (this.span[1] - this.span[0]);
    const step = second > 600 ? 1 : second > 300 ? 2 : second > 120 ? 5 : 10;
    for (let time = Math.ceil(this.span[0] / step) * step; time <= this.span[1]; time += step) {
      this.ink("--line").fillRect(this.x(time), STATES.top, 10, HEIGHT);
      this.label(time | 0, this.x(time) + 30, this.width, 445, "--muted");
    }
  }

  private band(left: number, right: number, { top, height }: Row, colour: string, opacity: number): void {
    this.ink(colour, opacity).fillRect(left, top, Math.max(right - left - 5, 8), height);
  }

  /** Writes a name or a second, if it fits between `left` and `right`. */
  private label(what: string | number, left: number, right: number, y: number, colour: string): void {
    let label = this.labels.get(what);
    if (!label) {
      const text = typeof what === "number" ? `${what} s` : titled(what);
      label = { text, width: Math.ceil(this.context.measureText(text).width) };
      this.labels.set(what, label);
    }
    if (left + label.width <= right) this.ink(colour).fillText(label.text, left, y + 5);
  }

  private ink(variable: string, opacity = 1): CanvasRenderingContext2D {
    const { context } = this;
    const colour = this.colours.get(variable) || getComputedStyle(context.canvas).getPropertyValue(variable);
    this.colours.set(variable, colour);
    context.fillStyle = colour;
    context.globalAlpha = opacity;
    return context;
  }

  private x(time: number): number {
    return (((time - this.span[0]) / (this.span[1] - this.span[0])) * this.width) | 0;
  }
}
