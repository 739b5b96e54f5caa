// Paints a stretch of the recording: event marks, state bands, foot contacts and the seconds, from top to bottom.

import type { Band, Timeline } from "../pkg/footwork.js";
import { titled } from "../ui/text.ts";
import type { Span } from "./window.ts";

/** Each lane's top and height, as shares of `HEIGHT`. */
type Lane = [top: number, height: number];
const HEIGHT = 50;
const STATES: Lane = [12, 16];
const STATES_OVER_TWIN: Lane = [12, 12];
const TWIN_STATES: Lane = [25, 3];
const FEET: [Lane, string][] = [
  [[30, 3.5], "--left"],
  [[34.5, 3.5], "--right"],
];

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

/** About the origin. Other kinds of event are dots. */
const SHAPES = new Map([
  ["pivot", "M0-4l4 4-4 4-4-4z"],
  ["land", "M-4-3h8L0 4z"],
  ["ragdoll", "M-3-3h6v6h-6z"],
  ["get_up", "M-4 4h8L0-3z"],
]);
const DOT = "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0";

export class Strip {
  private readonly colours = new Map<string, string>();
  private span: Span = [0, 1];
  private width = 0;

  /** It reads each colour once, so a new theme needs a new strip. */
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly stateNames: string[],
  ) {}

  paint(span: Span, ours: Timeline, twin: Timeline | undefined): void {
    const { context } = this;
    const { canvas } = context;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    [this.span, this.width] = [span, (width * HEIGHT) / height];
    context.reset();
    context.scale(height / HEIGHT, height / HEIGHT);
    Object.assign(context, { font: "10px system-ui, sans-serif", textBaseline: "middle" });

    this.ink("--sunken").fillRect(0, STATES[0], this.width, STATES[1]);
    this.seconds();
    this.states(ours.states, twin ? STATES_OVER_TWIN : STATES);
    this.states(twin?.states ?? [], TWIN_STATES);
    FEET.forEach(([lane, colour], side) => {
      for (const band of ours.feet[side] ?? []) this.band(band, lane, colour, 1);
    });
    for (const time of ours.settings) this.ink("--accent").fillRect(this.x(time) - 1, 7, 2, 5);
    this.marks(ours);
  }

  private states(bands: Band[], lane: Lane): void {
    const named = lane !== TWIN_STATES;
    for (const band of bands) {
      const state = this.stateNames[band.value] ?? "";
      const colour = STATE_COLOURS.get(state);
      this.band(band, lane, colour ?? "--muted", (colour ? 0.3 : 0.14) * (named ? 1 : 2.5));
      if (named) this.label(titled(state), this.x(band.from) + 3, this.x(band.to), lane[0] + lane[1] / 2, "--text");
    }
  }

  private marks({ marks }: Timeline): void {
    marks.forEach(({ t, kind }, index) => {
      const shape = new Path2D();
      shape.addPath(new Path2D(SHAPES.get(kind) ?? DOT), { e: this.x(t), f: 6 });
      this.ink("--text").fill(shape);
      this.label(titled(kind), this.x(t) + 6, this.x(marks[index + 1]?.t ?? this.span[1]) - 5, 6, "--muted");
    });
  }

  private seconds(): void {
    const [from, to] = this.span;
    const step = [1, 2, 5].find((seconds) => this.x(from + seconds) > 60) ?? 10;
    for (let time = Math.ceil(from / step) * step; time <= to; time += step) {
      this.ink("--line").fillRect(this.x(time), STATES[0], 1, HEIGHT);
      this.label(`${time} s`, this.x(time) + 3, this.width, 44.5, "--muted");
    }
  }

  private band({ from, to }: Band, [top, height]: Lane, colour: string, opacity: number): void {
    this.ink(colour, opacity).fillRect(this.x(from), top, Math.max(this.x(to) - this.x(from) - 0.5, 0.75), height);
  }

  /** Only if it fits between `left` and `right`. */
  private label(text: string, left: number, right: number, y: number, colour: string): void {
    if (left + this.context.measureText(text).width <= right) this.ink(colour).fillText(text, left, y + 0.5);
  }

  private ink(variable: string, globalAlpha = 1): CanvasRenderingContext2D {
    const fillStyle = this.colours.get(variable) || getComputedStyle(this.context.canvas).getPropertyValue(variable);
    this.colours.set(variable, fillStyle);
    return Object.assign(this.context, { fillStyle, globalAlpha });
  }

  private x(time: number): number {
    return ((time - this.span[0]) / (this.span[1] - this.span[0])) * this.width;
  }
}
