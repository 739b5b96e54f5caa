// The part of the recording that a view shows.

import type { Status } from "../pkg/footwork.js";

export type Span = [from: number, to: number];

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The seconds to show of a recording: at most `longest`, and with room to grow unless it has a stated end. */
export function fitted({ span, ends }: Status, longest: number): number {
  return clamp(span[1] - span[0], ends ? 2 : 8, longest);
}

/** It holds still for as long as the shown tick is well inside it. */
export class TimeWindow {
  /** It is changed in place. */
  readonly span: Span = [0, 0];

  /** `width` is in seconds. A run that is on its way to a time is awaited there. */
  around({ time: now, heading, span: whole }: Status, width: number): Span {
    const [time, margin] = [heading ?? now, width / 8];
    let end = this.span[1];
    if (time > end + margin || time < end - width) end = time + width / 2;
    end = clamp(clamp(end, time + margin, time + width - margin), whole[0] + width, whole[1]);
    this.span[0] = end - width;
    this.span[1] = end;
    return this.span;
  }
}
