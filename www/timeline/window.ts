// The part of the recording that a view shows.

import type { Status } from "../pkg/footwork.js";

export type Span = [from: number, to: number];

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** It holds still for as long as the shown tick is well inside it. */
export class TimeWindow {
  private end = 0;

  /** `width` is in seconds. */
  constructor(readonly width: number) {}

  around({ time, span: [first, last] }: Status): Span {
    const margin = this.width / 8;
    this.end = clamp(this.end, time + margin, time + this.width - margin);
    this.end = clamp(this.end, first + this.width, last);
    return [this.end - this.width, this.end];
  }
}
