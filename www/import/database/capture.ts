// Has the file worker make motion matching's takes, and hands them to the core.

import { type ClipUse, core_module, keep_take, model_of, type Sandbox, takes_of } from "../../pkg/footwork.js";
import type { Task } from "../work.ts";

/** A file at a time, so that stopping keeps those that are done. `use` calls the core. */
export async function captureTakes(task: Task, use: <T>(call: (core: Sandbox) => T) => T): Promise<void> {
  const waiting = (): ClipUse[] => use((core) => takes_of(core).waiting);
  const sourceOf = ({ file, corrections }: ClipUse): string => JSON.stringify([file, corrections]);
  // An undo or another drop may change the list meanwhile.
  for (let [left, done] = [waiting(), 0]; left[0]; left = waiting()) {
    const first = left[0];
    const uses = left.filter((other) => sourceOf(other) === sourceOf(first));
    task.step(`Building the database: ${first.file.name}`, done++, done - 1 + new Set(left.map(sourceOf)).size);
    const model = use((core) => model_of(core, first)) ?? new Uint8Array();
    const captures = await task.worker.run("capture", { core: core_module(), model, uses });
    for (const [index, made] of captures.entries()) {
      const [capture, problem] = typeof made === "string" ? [new Float32Array(), made] : [made, undefined];
      use((core) => keep_take(core, uses[index] as ClipUse, capture, problem));
    }
  }
}
