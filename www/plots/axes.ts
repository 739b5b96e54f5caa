// A chart's frame: where a time and a value fall, and the grid that says so.
//
// It runs on every frame, so it keeps its labels and gives the canvas whole numbers, which JavaScript need not allocate.

import type { Span } from "../timeline/window.ts";

/** Keeps a line at its peak off the edge of the chart. */
const MARGIN = 1.1;
/** Sizes here are in CSS pixels at this size of text, and grow with it. */
const TEXT_SIZE = 13;
/** Paths are given to the canvas in these parts of a pixel. */
export const FINE = 16;
const TIME_STEPS = [0.5, 1, 2, 4];

/** By the half second. */
const timeLabels: string[] = [];

export function css(host: HTMLElement, variable: string): string {
  return getComputedStyle(host).getPropertyValue(variable);
}

export class Axes {
  span: Span = [0, 1];
  /** The canvas's pixels for each pixel of the sizes here. */
  unit = 1;
  /** The plotted area, in the canvas's pixels. */
  left = 0;
  top = 0;
  width = 0;
  height = 0;

  private low = 0;
  private high = 1;
  private marks: { value: number; label: string }[] = [];
  private fonts = { time: "", value: "" };
  private readonly colours: { text: string; grid: string };

  /** `names` label the values of a signal that has them. */
  constructor(
    private readonly host: HTMLElement,
    private readonly names: string[],
  ) {
    this.colours = { text: css(host, "--muted"), grid: css(host, "--grid") };
  }

  resize({ width, height }: HTMLCanvasElement): void {
    const unit = devicePixelRatio * (Number.parseFloat(css(this.host, "font-size")) / TEXT_SIZE || 1);
    const font = (pixels: number): string => `${pixels * unit}px system-ui, sans-serif`;
    this.unit = unit;
    this.left = Math.round((this.names.length > 0 ? 50 : 38) * unit);
    this.top = Math.round(8 * devicePixelRatio);
    this.width = Math.round(width - this.left - 12 * unit);
    this.height = Math.round(height - this.top - 20 * unit);
    this.fonts = { time: font(11), value: font(this.names.length > 4 ? 9 : 11) };
  }

  /** Makes room for values up to this size, which are all positive unless `signed`. */
  setRange(largest: number, signed: boolean): void {
    if (this.names.length > 0) {
      [this.low, this.high] = [-0.2, this.names.length - 0.8];
      this.marks = this.names.map((label, value) => ({ value, label }));
      return;
    }
    const top = roundedUp(Math.max(1, largest));
    [this.low, this.high] = [(signed ? -1 : -0.05) * top * MARGIN, top * MARGIN];
    const shares = signed ? (this.height > 102 * this.unit ? [-1, -0.5, 0, 0.5, 1] : [-1, 0, 1]) : [0, 0.5, 1];
    const label = (value: number): string => String(Number(value.toPrecision(3))).replace("-", "−");
    this.marks = shares.map((share) => ({ value: share * top, label: label(share * top) }));
  }

  /** Whether a value lies within the labelled range, or only just beyond it. */
  holds(value: number): boolean {
    return this.names.length > 0 || (value <= (1.02 * this.high) / MARGIN && value >= this.floor);
  }

  /** Like `y`, in fine parts of a pixel. */
  x(time: number): number {
    return (FINE * (this.left + (this.width * (time - this.span[0])) / (this.span[1] - this.span[0]))) | 0;
  }

  y(value: number): number {
    return (FINE * (this.top + (this.height * (this.high - value)) / (this.high - this.low))) | 0;
  }

  get topEdge(): number {
    return FINE * this.top;
  }

  get bottomEdge(): number {
    return FINE * (this.top + this.height);
  }

  /** The time at a share of the way across. */
  timeAt(share: number): number {
    return this.span[0] + share * (this.span[1] - this.span[0]);
  }

  paint(context: CanvasRenderingContext2D): void {
    const { left, top, width, height, span } = this;
    const thin = Math.ceil(devicePixelRatio);
    const gap = Math.round(4 * this.unit);
    context.font = this.fonts.value;
    context.textAlign = "right";
    context.textBaseline = "middle";
    for (const { value, label } of this.marks) {
      const y = Math.round(this.y(value) / FINE);
      context.fillStyle = this.colours.grid;
      context.fillRect(left, y, width, thin);
      context.fillStyle = this.colours.text;
      context.fillText(label, left - gap, y);
    }
    context.font = this.fonts.time;
    context.textAlign = "center";
    context.textBaseline = "top";
    let step = 4;
    for (const each of TIME_STEPS) if (each < step && each * width >= 40 * this.unit * (span[1] - span[0])) step = each;
    for (let half = 2 * step * Math.ceil(span[0] / step); half <= 2 * span[1]; half += 2 * step) {
      const x = Math.round(this.x(half / 2) / FINE);
      timeLabels[half] ??= `${half / 2} s`;
      context.fillStyle = this.colours.grid;
      context.fillRect(x, top, thin, height);
      context.fillStyle = this.colours.text;
      context.fillText(timeLabels[half] ?? "", x, top + height + gap);
    }
  }

  private get floor(): number {
    return this.low === -this.high ? (1.02 * this.low) / MARGIN : 0;
  }
}

/** The next round number, with some tolerance for a signal that only touches it. */
function roundedUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * decade * 1.02 >= value) ?? 10);
}
