// Times the creature's whole tick, recording included, over its course.

import init, { Sandbox } from "./pkg/footwork.js";

/** The creature reaches the last goal at about this tick. */
const TICKS = 3100;

/** Milliseconds a tick: the median of five seeds, after one to warm the compiler up. */
export async function timeCreature(): Promise<number> {
  await init();
  const sandbox = new Sandbox();
  const runs = [1, 2, 3, 4, 5, 6].map((seed) => {
    sandbox.open(JSON.stringify({ version: 1, scene: "creature-course", seed }));
    const start = performance.now();
    sandbox.seek(TICKS);
    return (performance.now() - start) / TICKS;
  });
  return runs.slice(1).toSorted((a, b) => a - b)[2] ?? Number.NaN;
}
