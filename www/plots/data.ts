// Signals in the form that uPlot takes.

import type uPlot from "uplot";
import type { Session } from "../core/session.ts";
import type { SignalInfo } from "../pkg/footwork.js";
import type { Span } from "../timeline/window.ts";

/** Times this close, in seconds, are the same tick. */
const TOLERANCE = 1e-6;

const keys = new WeakMap<Session, string>();

/** uPlot joins the cursors of all the charts on a page that have the same key. */
export function cursorKey(session: Session): string {
  const key = keys.get(session) ?? String(Math.random());
  keys.set(session, key);
  return key;
}

/** The times of the run's or the twin's ticks, then each signal on them; null where it is undefined. */
export function columns(session: Session, signals: SignalInfo[], twin: boolean, span: Span): uPlot.AlignedData {
  const column = (signal: SignalInfo): (number | null)[] => {
    const values = session.use((core) => core.series(twin, session.catalogue.signals.indexOf(signal), ...span));
    return Array.from(values, (value) => (Number.isNaN(value) ? null : value));
  };
  return [session.use((core) => core.times(twin, ...span)), ...signals.map(column)];
}

/** The value of the tick that holds `time`. A line has no entry at the ticks of a run with another rate. */
export function valueAt(
  times: ArrayLike<number>,
  values: ArrayLike<number | null | undefined>,
  time: number,
): number | null {
  for (let index = 0; time > 0 && index < times.length; index++) {
    const value = values[index];
    if (value !== undefined && (times[index] ?? 0) >= time - TOLERANCE) return value;
  }
  return null;
}
