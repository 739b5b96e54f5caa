// One uPlot chart of signals, with the twin's dashed. A session's charts show one span of time and share one cursor.

import uPlot from "uplot";
import type { Session } from "../core/session.ts";
import { colourOf } from "../core/theme.ts";
import type { SignalInfo } from "../pkg/footwork.js";
import type { Span } from "../timeline/window.ts";
import { drawBands } from "./band.ts";
import { columns, cursorKey, valueAt } from "./data.ts";

/** A parameter that a signal is compared with, drawn as a level line. */
const GUIDES = new Map([["pivot.dot", "pivot.threshold"]]);
/** Keeps a line at its peak off the edge of the chart. */
const MARGIN = 1.1;
/** Sizes here are in pixels at this size of text, and grow with it. */
const TEXT_SIZE = 13;

/** A signal that shares its colour with an earlier one in the chart is drawn broad and pale. */
export function isPale(signals: SignalInfo[], index: number): boolean {
  const colours = signals.map((signal) => colourOf(signal.id));
  return colours.indexOf(colours[index] ?? "") < index;
}

function css(host: HTMLElement, variable: string): string {
  return getComputedStyle(host).getPropertyValue(variable);
}

export class Chart {
  private readonly plot: uPlot;
  private readonly observer: ResizeObserver;
  /** It only grows, so that the axis holds still; a new run resets it. */
  private extent = { low: 0, high: 0, length: 0 };
  private span: Span = [0, 1];

  /** `onValues` hears each signal's value, then the twin's: under the cursor, or else at the shown tick. */
  constructor(
    private readonly session: Session,
    private readonly signals: SignalInfo[],
    private readonly twin: boolean,
    private readonly host: HTMLElement,
    private readonly onValues: (values: (number | null)[]) => void,
  ) {
    const size = (): { width: number; height: number } => ({ width: host.clientWidth, height: host.clientHeight });
    const ids = signals.map((signal) => signal.id);
    const runs = twin ? [false, true] : [false];
    const lines = runs.flatMap((dashed) => signals.map((_, index) => this.series(index, dashed)));
    const options: uPlot.Options = {
      ...size(),
      padding: [8, 12 * this.scale, 0, 0],
      legend: { show: false },
      cursor: { y: false, sync: { key: cursorKey(session) }, drag: { x: false, y: false }, points: { size: 6 } },
      scales: { x: { time: false, range: () => this.span }, y: { range: (_, low, high) => this.range(low, high) } },
      axes: this.axes(),
      series: [{}, ...lines],
      hooks: {
        setCursor: [(plot) => this.announce(plot)],
        drawAxes: [(plot) => drawBands(plot, session, ids, this.span, css(host, "--input")), this.guideDrawer()],
        draw: [this.playheadDrawer()],
      },
    };
    this.plot = new uPlot(options, [[], ...lines.map(() => [])], host);
    this.plot.over.addEventListener("click", ({ offsetX }) =>
      session.attempt(() => session.rewind.scrub(this.plot.posToVal(offsetX, "x"))),
    );
    this.observer = new ResizeObserver(() => this.plot.setSize(size()));
    this.observer.observe(host);
  }

  update(): void {
    const { session } = this;
    if (session.status.span[1] < this.extent.length) this.extent = { low: 0, high: 0, length: 0 };
    this.extent.length = session.status.span[1];
    this.span = session.rewind.plotSpan();
    const ours = columns(session, this.signals, false, this.span);
    this.plot.setData(this.twin ? uPlot.join([ours, columns(session, this.signals, true, this.span)]) : ours);
    this.announce(this.plot);
  }

  destroy(): void {
    this.observer.disconnect();
    this.plot.destroy();
  }

  /** The names on the value axis, when the chart shows one signal that has them. */
  private get names(): string[] {
    return this.signals.length === 1 ? (this.signals[0]?.names ?? []) : [];
  }

  private range(low: number | null, high: number | null): [number, number] {
    if (this.names.length > 0) return [-0.2, this.names.length - 0.8];
    const { extent } = this;
    extent.low = Math.min(extent.low, low ?? 0);
    extent.high = Math.max(extent.high, high ?? 0);
    const top = roundedUp(Math.max(1, extent.high, -extent.low)) * MARGIN;
    return [extent.low < 0 || this.signals.length > 1 ? -top : -0.05 * top, top];
  }

  private get scale(): number {
    return Number.parseFloat(css(this.host, "font-size")) / TEXT_SIZE || 1;
  }

  private axes(): uPlot.Axis[] {
    const { scale } = this;
    const font = (pixels: number): string => `${Math.round(pixels * scale)}px system-ui, sans-serif`;
    const shared = {
      stroke: css(this.host, "--muted"),
      font: font(11),
      ticks: { show: false },
      grid: { stroke: css(this.host, "--grid"), width: 1 },
    };
    const { names } = this;
    const time: uPlot.Axis = {
      size: 20 * scale,
      gap: 4,
      space: 40 * scale,
      incrs: [0.5, 1, 2, 4],
      values: (_, times) => times.map((t) => `${t} s`),
    };
    const named: uPlot.Axis = {
      size: 50 * scale,
      font: font(names.length > 4 ? 9 : 11),
      splits: () => names.map((_, index) => index),
      values: () => names,
    };
    const numbered: uPlot.Axis = {
      size: 38 * scale,
      splits: ({ height }, _, low, high) => {
        const shares = height > 130 * scale || low > -high ? [-1, -0.5, 0, 0.5, 1] : [-1, 0, 1];
        return shares.map((share) => (share * high) / MARGIN).filter((value) => value >= low);
      },
      values: (_, values) => values.map((value) => String(Number(value.toPrecision(3))).replace("-", "−")),
    };
    return [time, names.length > 0 ? named : numbered].map((axis) => ({ ...shared, ...axis }));
  }

  private series(index: number, dashed: boolean): uPlot.Series {
    const signal = this.signals[index];
    const stepped = Boolean(signal?.names.length);
    return {
      stroke: css(this.host, colourOf(signal?.id ?? "")),
      ...(isPale(this.signals, index)
        ? { width: 3.25 * this.scale, alpha: 0.5 }
        : { width: (stepped ? 1.25 : 1.75) * this.scale }),
      pxAlign: 0,
      dash: dashed ? [5 * devicePixelRatio, 3 * devicePixelRatio] : [],
      points: { show: false },
      ...(stepped ? { paths: uPlot.paths.stepped?.({ align: -1 }) } : {}),
    };
  }

  /** A line at the shown tick, and a veil over what comes after it. */
  private playheadDrawer(): (plot: uPlot) => void {
    const [strokeStyle, fillStyle] = [css(this.host, "--text"), css(this.host, "--surface")];
    return (plot) => {
      const { ctx, bbox } = plot;
      const x = plot.valToPos(this.session.status.time, "x", true);
      ctx.save();
      Object.assign(ctx, { strokeStyle, fillStyle, lineWidth: devicePixelRatio, globalAlpha: 0.25 });
      ctx.fillRect(x, bbox.top, bbox.left + bbox.width - x + 2, bbox.height);
      ctx.setLineDash([]);
      ctx.globalAlpha = 0.7;
      ctx.stroke(new Path2D(`M${x} ${bbox.top}v${bbox.height}`));
      ctx.restore();
    };
  }

  private guideDrawer(): (plot: uPlot) => void {
    const id = this.signals.map((signal) => GUIDES.get(signal.id)).find(Boolean);
    const colour = css(this.host, "--muted");
    return (plot) => {
      if (!id) return;
      const { ctx, bbox } = plot;
      const y = plot.valToPos(Number(this.session.values.get(id)), "y", true);
      ctx.save();
      Object.assign(ctx, { strokeStyle: colour, fillStyle: colour, lineWidth: devicePixelRatio, textAlign: "left" });
      ctx.setLineDash([2 * devicePixelRatio, 3 * devicePixelRatio]);
      ctx.stroke(new Path2D(`M${bbox.left} ${y}h${bbox.width}`));
      ctx.fillText("threshold", bbox.left + 4 * devicePixelRatio, y + 8 * devicePixelRatio);
      ctx.restore();
    };
  }

  private announce({ data, cursor }: uPlot): void {
    const [times, ...lines] = data;
    const time = times[cursor.idx ?? -1] ?? this.session.status.time;
    this.onValues(lines.map((values) => valueAt(times, values, time)));
  }
}

/** The next round number, with some tolerance for a signal that only touches it. */
function roundedUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * decade * 1.02 >= value) ?? 10);
}
