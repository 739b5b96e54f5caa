// The types of the npm package. The page's own code is checked against them.

/** What `window.footwork` and the element offer. Everything but `ready` throws until `ready` has resolved. */
export interface Footwork {
  ready: Promise<void>;
  /** Loads a scenario or link, paused at tick 0. Returns what was invalid and left out. */
  load(source: string | object): string[];
  play(): void;
  pause(): void;
  /** Pauses, and runs this many ticks. */
  step(ticks?: number): void;
  /** Pauses on this tick. */
  seek(tick: number): void;
  /** A parameter, a signal (null while undefined), a metric, `tick` or `time`. */
  get(id: string): number | boolean | string | null;
  /** Changes a parameter from the present tick on, and throws if the value does not suit it. */
  set(id: string, value: number | boolean | string): void;
  /** A hash of the whole state, equal to that of `footwork run` within one release. */
  digest(): string;
  /** The URL fragment that replays the run up to this tick. */
  link(): string;
}

/** `<footwork-sandbox>`, which importing this module defines. Its `link` attribute opens a link or a scenario. */
export interface FootworkSandbox extends HTMLElement, Footwork {}

export declare const FootworkSandbox: { new (): FootworkSandbox; prototype: FootworkSandbox };

declare global {
  interface HTMLElementTagNameMap {
    "footwork-sandbox": FootworkSandbox;
  }
}
