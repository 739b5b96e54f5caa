// Times whole ticks of the sandbox in which the character is a full ragdoll, in motion and on the ground.

import { startCore } from "../www/core/wasm.ts";
import { Sandbox } from "../www/pkg/footwork.js";

const FALLS = 24;
const WARM_UP = 4;
/** The tick of the blow, and the ticks timed after it: the fall, the landing and the slide, before any rest. */
const BLOW = 90;
const TIMED = 90;

/** The mean milliseconds of a tick in one fall. Each is of a runner, on another line through the playground. */
function timeFall(sandbox: Sandbox, index: number): number {
  const impulse = [350 * Math.sin(2.4 * index), 50, 350 * Math.cos(2.4 * index)];
  const input = [
    { look: 15 * index, move: [0, 1], gait: "run" },
    { at: BLOW / 60, do: "shove", impulse },
  ];
  sandbox.open(JSON.stringify({ version: 1, scene: "playground", params: { "get_up.rest_time": 2 }, input }), false);
  sandbox.seek(BLOW);
  const start = performance.now();
  sandbox.seek(BLOW + TIMED);
  const elapsed = performance.now() - start;
  if (sandbox.signal("physics.speed") === undefined) throw new Error("the character was not a ragdoll");
  return elapsed / TIMED;
}

/** The median over the falls. */
export async function ragdollTick(): Promise<number> {
  await startCore();
  const sandbox = new Sandbox();
  const falls = Array.from({ length: WARM_UP + FALLS }, (_, index) => timeFall(sandbox, index)).slice(WARM_UP);
  sandbox.free();
  return falls.toSorted((a, b) => a - b)[FALLS / 2] ?? Number.NaN;
}
