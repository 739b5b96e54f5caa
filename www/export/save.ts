// Saves motion and parameters for another program.

import type { Session } from "../core/session.ts";
import {
  type ClipsExport,
  engine_params,
  export_clips,
  export_motion,
  export_signals,
  type MotionExport,
  type TableExport,
  type Travel,
} from "../pkg/footwork.js";
import { saveFile } from "../share/download.ts";
import type { Span } from "../timeline/window.ts";

export const ENGINES = ["Unreal", "Unity", "Godot"] as const;

/** How long baking may hold up the page. */
const SLICE_MS = 30;

export interface Watcher {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** A GLB with this travel, or without one a BVH file. */
export async function saveMotion(
  session: Session,
  [from, to]: Span,
  travel: Travel | undefined,
  watcher: Watcher,
): Promise<void> {
  const job = session.use((core) => export_motion(core, from, to, travel));
  const problem = job.problem();
  if (!problem) return save(session, job, travel ? "footwork.glb" : "footwork.bvh", watcher);
  job.free();
  throw new Error(problem);
}

export async function saveClips(session: Session, travel: Travel, watcher: Watcher): Promise<void> {
  const job = session.use((core) => export_clips(core, travel));
  return save(session, job, "footwork-clips.glb", watcher);
}

export async function saveSignals(session: Session, twin: boolean, watcher: Watcher): Promise<void> {
  const job = session.use((core) => export_signals(core, twin));
  if (job) return save(session, job, twin ? "footwork-twin.csv" : "footwork.csv", watcher);
}

type Job = MotionExport | ClipsExport | TableExport;

/** Saves nothing if it fails or is cancelled. */
async function save(session: Session, job: Job, name: string, watcher: Watcher): Promise<void> {
  try {
    for (let share = 0; share < 1; ) {
      const until = performance.now() + SLICE_MS;
      while (share < 1 && performance.now() < until) share = session.use(() => job.advance());
      watcher.onProgress(share);
      await new Promise((resolve) => setTimeout(resolve));
      watcher.signal.throwIfAborted();
    }
  } catch (error) {
    if (!session.crash) job.free();
    throw error;
  }
  const [baked, isGlb] = [session.use(() => job.finish()) as Uint8Array<ArrayBuffer>, name.endsWith(".glb")];
  const bytes = isGlb ? await (await import("../import/jobs.ts")).writeGlb(baked) : baked;
  watcher.signal.throwIfAborted();
  saveFile(name, bytes);
}

export function saveParameters(session: Session, engine: (typeof ENGINES)[number]): void {
  const table = JSON.parse(session.use((core) => engine_params(core, engine)));
  const text = `${JSON.stringify(table, undefined, 2)}\n`;
  saveFile(`footwork-${engine.toLowerCase()}.json`, text);
}
