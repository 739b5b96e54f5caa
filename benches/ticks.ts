// Times whole ticks of a scene, metrics and recording included, through the calls that the page makes.

import { startCore } from "../www/core/wasm.ts";
import { pose_members, Sandbox } from "../www/pkg/footwork.js";

export interface Run {
  scenario: object;
  /** Ticks that are run before the timing starts, and ticks that are timed. */
  skipped: number;
  ticks: number;
  /** Whether each tick goes on to a crowd's world matrices. */
  isFull?: boolean;
}

/** Milliseconds a tick: the median of five seeds, after one to warm the compiler up. */
export async function timeTicks({ scenario, skipped, ticks, isFull }: Run): Promise<number> {
  await startCore();
  const sandbox = new Sandbox();
  const runs = [1, 2, 3, 4, 5, 6].map((seed) => {
    sandbox.open(JSON.stringify({ version: 1, seed, ...scenario }), false);
    sandbox.seek(skipped);
    const start = performance.now();
    for (let tick = 1; tick <= ticks; tick++) {
      sandbox.seek(skipped + tick);
      if (isFull) pose_members(sandbox);
    }
    return (performance.now() - start) / ticks;
  });
  sandbox.free();
  return runs.slice(1).toSorted((a, b) => a - b)[2] ?? Number.NaN;
}
