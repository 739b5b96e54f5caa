// How much work a picture takes, and the governor that lowers it on a slow device. No result depends on it.

import { stored } from "../core/storage.ts";

export interface Quality {
  name: string;
  /** The share of the screen's pixels along each side, and the most pixels in all. */
  resolution: number;
  mostPixels: number;
  shadowTaps: number;
  coarseness: number;
}

export const FULL: Quality = { name: "High", resolution: 1, mostPixels: 4e6, shadowTaps: 4, coarseness: 0 };
export const QUALITIES: Quality[] = [
  FULL,
  { name: "Medium", resolution: 0.85, mostPixels: 1.2e6, shadowTaps: 3, coarseness: 1 },
  { name: "Low", resolution: 0.7, mostPixels: 5e5, shadowTaps: 2, coarseness: 2 },
  { name: "Lowest", resolution: 0.5, mostPixels: 2e5, shadowTaps: 1, coarseness: 3 },
];
export const QUALITY_KEY = "footwork.quality";
const LOWEST = QUALITIES.length - 1;

/** Milliseconds between frames. Between the two, nothing changes. */
const SLOW = 25;
const FAST = 18.5;
/** A verdict takes this many milliseconds, and this many frames. */
const WINDOW = { ms: 500, frames: 4 };
/** Fast verdicts in a row before a higher level is tried. Each try that fails makes the wait four times as long. */
const PATIENCE = 6;
/** A level that is slow within this many verdicts of being tried has failed. */
const TRIAL = 20;

export function chosenQuality(): Quality | undefined {
  const name = stored(QUALITY_KEY);
  return QUALITIES.find((quality) => quality.name === name);
}

export class Governor {
  private level = 0;
  /** Since the last verdict. */
  private readonly window = { ms: 0, longest: 0, frames: 0, slow: 0, fast: 0 };
  private fastVerdicts = 0;
  private patience = PATIENCE;
  private trial = 0;
  /** The mean milliseconds between frames at full quality, when that was last too slow. */
  private paceAtFull = Number.POSITIVE_INFINITY;
  /** A pace that no level improves, such as that of a screen which is held to 30 Hz to save the battery. */
  private ceiling = 0;

  get quality(): Quality {
    return QUALITIES[this.level] ?? FULL;
  }

  /** For a device that is known to be slow. */
  startLow(): void {
    this.level = LOWEST - 1;
  }

  /** Hears the milliseconds between two frames in a row that were both drawn at its quality. */
  hear(ms: number): void {
    const { window } = this;
    window.ms += ms;
    window.longest = Math.max(window.longest, ms);
    window.frames++;
    if (ms > Math.max(SLOW, 1.3 * this.ceiling)) window.slow++;
    if (ms < Math.max(FAST, 1.1 * this.ceiling)) window.fast++;
    // Frames are counted, and the longest is left out, so that one stall or a hidden tab decides nothing.
    const span = window.ms - window.longest;
    if (span < WINDOW.ms || window.frames < WINDOW.frames) return;
    this.trial--;
    this.fastVerdicts = window.fast > 0.9 * window.frames ? this.fastVerdicts + 1 : 0;
    if (window.slow > window.frames / 3) this.lower(span / (window.frames - 1));
    else if (this.fastVerdicts >= this.patience && this.level > 0) this.raise();
    window.ms = window.longest = window.frames = window.slow = window.fast = 0;
  }

  private lower(pace: number): void {
    if (this.trial > 0) this.patience *= 4;
    this.trial = 0;
    if (this.level === 0) this.paceAtFull = pace;
    if (this.level < LOWEST) this.level++;
    // If the lowest level is no faster, the drawing is not what is slow, and may as well be good.
    else if (Math.abs(pace / this.paceAtFull - 1) < 0.05) [this.level, this.ceiling] = [0, pace];
  }

  private raise(): void {
    this.level--;
    [this.fastVerdicts, this.trial] = [0, TRIAL];
  }
}
