// Plays ten minutes through the calls that the page makes, then measures the recording's size and its seeks.

import { startCore } from "../www/core/wasm.ts";
import { clear_twin, type Gait, Sandbox, set_twin, shove_chest, status_of } from "../www/pkg/footwork.js";

export interface Case {
  rate: number;
  /** Seconds between knock-downs. */
  fallEvery: number;
  twin: boolean;
  scene?: string;
}

export interface Figures {
  /** How far the module's memory has grown, allocator overhead included, and again after ten more minutes. */
  recording_mb: number;
  later_mb: number;
  seek_median_ms: number;
  seek_worst_ms: number;
  /** A new twin at the end of the ten minutes, and then a slider: the longest that either, or a frame after, takes. */
  held_ms: number;
  /** All the frames in which that twin catches up. */
  replay_ms: number;
}

const SECONDS = 600;
const FRAMES_A_SECOND = 60;
const SEEKS = 300;
const GAITS: Gait[] = ["jog", "run", "walk", "sprint", "run"];

/** A stick that moves on every frame and often reverses, with jumps, shoves and a slider. */
function play(sandbox: Sandbox, { fallEvery }: Case): void {
  for (let frame = 0; frame < SECONDS * FRAMES_A_SECOND; frame++) {
    const time = frame / FRAMES_A_SECOND;
    const every = (seconds: number): boolean => frame % (seconds * FRAMES_A_SECOND) === FRAMES_A_SECOND;
    const angle = 0.9 * time + Math.PI * Math.floor(time / 2.3);
    sandbox.steer(Math.sin(angle), Math.cos(angle), GAITS[Math.floor(time / 4) % GAITS.length] ?? "jog", "orient");
    if (every(7)) sandbox.jump();
    if (every(11)) shove_chest(sandbox, 37 * time, 55);
    if (every(fallEvery)) shove_chest(sandbox, 53 * time, 260);
    if (every(45)) sandbox.set("lean.gain", String(Math.floor(time) % 4));
    sandbox.advance(1 / FRAMES_A_SECOND);
  }
}

function milliseconds(work: () => void): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export async function measure(which: Case): Promise<Figures> {
  const { memory } = await startCore();
  const sandbox = new Sandbox();
  const params = { "sim.rate": which.rate, "combat.infinite_health": true };
  sandbox.open(JSON.stringify({ version: 1, scene: which.scene ?? "playground", params }), false);
  const empty = memory.buffer.byteLength;
  const megabytes = (): number => (memory.buffer.byteLength - empty) / 1e6;
  // Without the foot lock it also leaves skid marks, which its snapshots hold.
  const makeTwin = (): void => void set_twin(sandbox, ["foot_lock.weight"], ["0"], "ghost");
  if (which.twin) makeTwin();
  play(sandbox, which);

  const [{ tick: last }, digest] = [status_of(sandbox), sandbox.digest()];
  // Steps of the golden ratio cover the recording evenly, each far from the one before.
  const ticks = Array.from({ length: SEEKS }, (_, index) => Math.floor(((index * 0.618034) % 1) * last));
  const seek = (tick: number): void => {
    sandbox.seek(tick);
    sandbox.arrive();
  };
  const seeks = [...ticks, last].map((tick) => milliseconds(() => seek(tick))).toSorted((a, b) => a - b);
  if (sandbox.digest() !== digest) throw new Error("seeking changed the run");
  const recording_mb = megabytes();

  play(sandbox, which);
  const later_mb = megabytes();
  clear_twin(sandbox);
  sandbox.seek(last);
  const slices = (edit: () => void): number[] => {
    const times = [milliseconds(edit)];
    while (status_of(sandbox).progress !== undefined) times.push(milliseconds(() => sandbox.look_ahead(1)));
    return times;
  };
  const catchingUp = slices(makeTwin);
  const replay_ms = catchingUp.reduce((sum, time) => sum + time);
  const held_ms = Math.max(...catchingUp, ...slices(() => sandbox.hold(["lean.half_life"], ["0.2"])));
  const [seek_median_ms = Number.NaN, seek_worst_ms = Number.NaN] = [seeks[SEEKS / 2], seeks.at(-1)];
  return { recording_mb, later_mb, seek_median_ms, seek_worst_ms, held_ms, replay_ms };
}
