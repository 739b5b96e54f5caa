// Times the grading of a class whose answers each have a graph and a script of their own.

import build from "../examples/build.json";
import code from "../examples/code.json";
import { startCore } from "../www/core/wasm.ts";
import { Coursework, Sandbox, set_graph } from "../www/pkg/footwork.js";

/** The two samples as one: two runs of 7 and 6 s, and four series of inputs. */
const ASSIGNMENT = JSON.stringify({
  ...build,
  graph: true,
  exercise: code.exercise,
  hidden: [...build.hidden, ...code.hidden],
  solution: { ...build.solution, ...code.solution },
});

/** With the files that `footwork grade` needs to do the same. */
export async function timeGrading(count: number): Promise<{ seconds: number; assignment: string; list: string }> {
  await startCore();
  const [coursework, sandbox] = [new Coursework(ASSIGNMENT), new Sandbox()];
  const rows = Array.from({ length: count }, (_, student) => {
    set_graph(sandbox, JSON.stringify({ changes: { lean: { weight: 1 + student / 1000 } } }));
    const source = code.solution.source.replaceAll("tipped", `lean${student}`);
    return `${student}\t${coursework.answer(sandbox, { source, written: [`Because of ${student}.`] })}`;
  });
  const [list, start] = [rows.join("\n"), performance.now()];
  coursework.enrol(list);
  for (let trial = coursework.next_trial(); trial; trial = coursework.next_trial()) {
    while (trial.step() < 1);
    coursework.record(trial);
    trial.free();
  }
  const unmarked = coursework.compared().find(({ metrics, trials }) => !metrics || trials.some(({ met }) => !met));
  if (unmarked) throw new Error(unmarked.reasons.join("; "));
  return { seconds: (performance.now() - start) / 1000, assignment: ASSIGNMENT, list };
}
