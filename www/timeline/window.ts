// The part of the recording that a view shows.

import type { Status } from "../pkg/footwork.js";

export type Span = [from: number, to: number];

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The seconds to show of a recording: at most `longest`, and with room to grow unless it has a stated end. */
export function fitted({ span: [first, last], ends }: Status, longest: number): number {
  return clamp(last - first, ends ? 2 : 8, longest);
}

/** It holds still for as long as the shown tick is well inside it. */
export class TimeWindow {
  private end = 0;

  /** `width` is in seconds. */
  around({ time, span: [first, last] }: Status, width: number): Span {
    const margin = width / 8;
    if (time > this.end + margin || time < this.end - width) this.end = time + width / 2;
    this.end = clamp(this.end, time + margin, time + width - margin);
    this.end = clamp(this.end, first + width, last);
    return [this.end - width, this.end];
  }
}
