// One uPlot chart of recent signals. Every chart shows the same span of time, and they share one cursor.

import uPlot from "uplot";
import type { Session } from "../core/session.ts";
import { colourOf } from "../core/theme.ts";
import type { SignalInfo } from "../pkg/footwork.js";

/** A parameter that a signal is compared with, drawn as a level line. */
const GUIDES = new Map([["pivot.dot", "pivot.threshold"]]);
/** Keeps a line at its peak off the edge of the chart. */
const MARGIN = 1.1;
const FONT = "11px system-ui, sans-serif";

/** A signal that shares its colour with an earlier one in the chart is dashed. */
export function isDashed(signals: SignalInfo[], index: number): boolean {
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
  private extent = { low: 0, high: 0, tick: 0 };

  /** `onValues` hears each signal's value under the cursor, or else its latest. */
  constructor(
    private readonly session: Session,
    private readonly signals: SignalInfo[],
    private readonly host: HTMLElement,
    private readonly onValues: (values: (number | null)[]) => void,
  ) {
    const size = (): { width: number; height: number } => ({ width: host.clientWidth, height: host.clientHeight });
    const options: uPlot.Options = {
      ...size(),
      padding: [8, 12, 0, 0],
      legend: { show: false },
      cursor: { y: false, sync: { key: "time" }, drag: { x: false, y: false }, points: { size: 6 } },
      scales: { x: { time: false, range: () => this.span() }, y: { range: (_, low, high) => this.range(low, high) } },
      axes: this.axes(),
      series: [{}, ...signals.map((_, index) => this.series(index))],
      hooks: { setCursor: [(plot) => this.announce(plot)], drawAxes: [this.guideDrawer()] },
    };
    this.plot = new uPlot(options, [[], ...signals.map(() => [])], host);
    this.observer = new ResizeObserver(() => this.plot.setSize(size()));
    this.observer.observe(host);
  }

  update(): void {
    const { session } = this;
    if (session.status.tick < this.extent.tick) this.extent = { low: 0, high: 0, tick: 0 };
    this.extent.tick = session.status.tick;
    const columns = this.signals.map((signal) => {
      const values = session.use((core) => core.series(session.catalogue.signals.indexOf(signal)));
      return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
    });
    this.plot.setData([session.use((core) => core.times()), ...columns]);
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

  private span(): [number, number] {
    const { history } = this.session.catalogue;
    const end = Math.max(this.session.status.time, history);
    return [end - history, end];
  }

  private range(low: number | null, high: number | null): [number, number] {
    if (this.names.length > 0) return [-0.2, this.names.length - 0.8];
    const { extent } = this;
    extent.low = Math.min(extent.low, low ?? 0);
    extent.high = Math.max(extent.high, high ?? 0);
    const top = roundedUp(Math.max(1, extent.high, -extent.low)) * MARGIN;
    return [extent.low < 0 || this.signals.length > 1 ? -top : -0.05 * top, top];
  }

  private axes(): uPlot.Axis[] {
    const shared = {
      stroke: css(this.host, "--muted"),
      font: FONT,
      ticks: { show: false },
      grid: { stroke: css(this.host, "--grid"), width: 1 },
    };
    const { names } = this;
    const time: uPlot.Axis = {
      size: 20,
      gap: 4,
      space: 40,
      incrs: [1, 2, 4],
      values: (_, times) => times.map((t) => `${t} s`),
    };
    const named: uPlot.Axis = {
      size: 50,
      font: names.length > 4 ? FONT.replace("11", "9") : FONT,
      splits: () => names.map((_, index) => index),
      values: () => names,
    };
    const numbered: uPlot.Axis = {
      size: 38,
      splits: ({ height }, _, low, high) => {
        const shares = height > 130 || low > -high ? [-1, -0.5, 0, 0.5, 1] : [-1, 0, 1];
        return shares.map((share) => (share * high) / MARGIN).filter((value) => value >= low);
      },
      values: (_, values) => values.map((value) => String(Number(value.toPrecision(3))).replace("-", "−")),
    };
    return [time, names.length > 0 ? named : numbered].map((axis) => ({ ...shared, ...axis }));
  }

  private series(index: number): uPlot.Series {
    const signal = this.signals[index];
    return {
      stroke: css(this.host, colourOf(signal?.id ?? "")),
      width: 1.75,
      pxAlign: 0,
      dash: isDashed(this.signals, index) ? [4 * devicePixelRatio, 3 * devicePixelRatio] : [],
      points: { show: false },
      ...(signal?.names.length ? { width: 1.25, paths: uPlot.paths.stepped?.({ align: -1 }) } : {}),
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
    const index = cursor.idx ?? data[0].length - 1;
    this.onValues(this.signals.map((_, column) => data[column + 1]?.[index] ?? null));
  }
}

/** The next round number, with some tolerance for a signal that only touches it. */
function roundedUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 1.5, 2, 3, 4, 5, 6, 8].find((step) => step * decade * 1.02 >= value) ?? 10);
}
