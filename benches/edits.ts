// Times an edit of each kind, from the call that the page makes until the character is back at the end of a 10 s run.

import { startCore } from "../www/core/wasm.ts";
import {
  exercises,
  keyed_copy,
  mark_exercise,
  Sandbox,
  set_graph,
  set_scripts,
  status_of,
  try_scripts,
} from "../www/pkg/footwork.js";

const TICKS = 600;
const INPUT = [
  { at: 0.3, move: [0, 1], gait: "run" },
  { at: 2, move: [0, -1] },
  { at: 3.5, do: "jump" },
  { at: 5, move: [0, 0] },
  { at: 6.5, move: [1, 0], do: "gesture" },
];

/** Milliseconds, each the median of seven edits. For code, it is that of the slowest exercise. */
export async function timeEdits(): Promise<Record<"graph" | "clip" | "clip_in_role" | "code", number>> {
  await startCore();
  const sandbox = new Sandbox();
  const median = (edit: (turn: number) => string | undefined): number => {
    sandbox.open(JSON.stringify({ version: 1, seconds: TICKS / 60, input: INPUT }), false);
    sandbox.seek(TICKS);
    const times = [1, 2, 3, 4, 5, 6, 7].map((turn) => {
      const start = performance.now();
      const refusal = edit(turn);
      if (refusal || status_of(sandbox).tick !== TICKS) throw new Error(refusal ?? "the run has not come back");
      return performance.now() - start;
    });
    return times.sort((a, b) => a - b)[3] ?? Number.NaN;
  };
  const run = JSON.parse(keyed_copy(sandbox, "run") ?? "");
  const nodded = (turn: number): object => ({ ...run, curves: { ...run.curves, "head.bend": [[0, turn]] } });
  const withGraph = (graph: object): string | undefined => set_graph(sandbox, JSON.stringify(graph));
  const code = ({ id, solution }: { id: string; solution: string }): number =>
    median((turn) => {
      const source = `${solution}// ${turn}`;
      const scripts = JSON.stringify({ [id]: source });
      return (
        (mark_exercise(id, source).unread ?? try_scripts(sandbox, scripts)?.fault)?.cause ??
        set_scripts(sandbox, scripts)
      );
    });
  const times = {
    graph: median((turn) => withGraph({ changes: { lean: { weight: turn / 4 } } })),
    clip: median((turn) => withGraph({ changes: { idle: { clip: "mine" } }, clips: { mine: nodded(turn) } })),
    clip_in_role: median((turn) => withGraph({ clips: { mine: { ...nodded(turn), role: "run" } } })),
    code: Math.max(...exercises().map(code)),
  };
  sandbox.free();
  return times;
}
