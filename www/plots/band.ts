// The band behind a joint angle: a person's angle at the same phase, give or take a margin.

import type uPlot from "uplot";
import type { Session } from "../core/session.ts";
import type { SignalInfo } from "../pkg/footwork.js";
import type { Span } from "../timeline/window.ts";
import { columns } from "./data.ts";

/** Degrees either side: about twice the RMS distance between two runs by the person who was measured. */
export const BAND = 10;

/** The person's signal that goes with each joint angle among these. */
export function references(session: Session, ids: string[]): SignalInfo[] {
  const wanted = ids.filter((id) => id.startsWith("angle.")).map((id) => id.replace("angle.", "human."));
  return session.catalogue.signals.filter((signal) => wanted.includes(signal.id));
}

/** Fills the bands of the signals in `ids`, leaving gaps where there is nothing to compare with. */
export function drawBands(plot: uPlot, session: Session, ids: string[], span: Span, colour: string): void {
  const signals = references(session, ids);
  if (signals.length === 0 || session.crash) return;
  const [times, ...centres] = columns(session, signals, false, span);
  const bands = new Path2D();
  for (const centre of centres) {
    const corner = (tick: number, offset: number): [number, number] => [
      plot.valToPos(times[tick] ?? 0, "x", true),
      plot.valToPos((centre[tick] ?? 0) + offset, "y", true),
    ];
    for (let tick = 1; tick < times.length; tick++) {
      if (centre[tick - 1] === null || centre[tick] === null) continue;
      bands.moveTo(...corner(tick - 1, BAND));
      bands.lineTo(...corner(tick, BAND));
      bands.lineTo(...corner(tick, -BAND));
      bands.lineTo(...corner(tick - 1, -BAND));
    }
  }
  const { ctx, bbox } = plot;
  ctx.save();
  ctx.clip(new Path2D(`M${bbox.left} ${bbox.top}h${bbox.width}v${bbox.height}h${-bbox.width}z`));
  Object.assign(ctx, { fillStyle: colour, globalAlpha: 0.3 });
  ctx.fill(bands);
  ctx.restore();
}
