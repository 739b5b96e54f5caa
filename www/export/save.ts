// Saves motion and parameters for another program.

import type { Session } from "../core/session.ts";
import { download } from "../share/files.ts";
import type { Span } from "../timeline/window.ts";

export type Format = "glb" | "bvh";
export const ENGINES = ["Unreal", "Unity", "Godot"] as const;

/** How long baking may hold up the page, and the ticks between looks at the clock. */
const SLICE_MS = 30;
const SLICE_TICKS = 20;

interface Watcher {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Saves nothing if it fails or is cancelled. */
export async function saveMotion(session: Session, [from, to]: Span, format: Format, watcher: Watcher): Promise<void> {
  const job = session.use((core) => core.export_motion(from, to, format === "glb"));
  try {
    const problem = job.problem();
    if (problem) throw new Error(problem);
    for (let share = 0; share < 1; ) {
      const until = performance.now() + SLICE_MS;
      while (share < 1 && performance.now() < until) share = session.use(() => job.advance(SLICE_TICKS));
      watcher.onProgress(share);
      await new Promise((resolve) => setTimeout(resolve));
      watcher.signal.throwIfAborted();
    }
  } catch (error) {
    if (!session.crash) job.free();
    throw error;
  }
  const baked = session.use(() => job.finish()) as Uint8Array<ArrayBuffer>;
  const bytes = format === "glb" ? await (await import("../import/jobs.ts")).writeGlb(baked) : baked;
  watcher.signal.throwIfAborted();
  const type = format === "glb" ? "model/gltf-binary" : "application/octet-stream";
  download(`footwork.${format}`, new Blob([bytes], { type }));
}

export function saveParameters(session: Session, engine: (typeof ENGINES)[number]): void {
  const table = JSON.parse(session.use((core) => core.engine_params(engine)));
  const text = `${JSON.stringify(table, undefined, 2)}\n`;
  download(`footwork-${engine.toLowerCase()}.json`, new Blob([text], { type: "application/json" }));
}
