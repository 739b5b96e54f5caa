// The grades, as they come in.

import type { JSX } from "preact";
import type { Shell } from "../core/shell.ts";
import type { Coursework, Grade, Standing } from "../pkg/footwork.js";
import { Dialog } from "../ui/Dialog.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { titled } from "../ui/text.ts";
import { metricLabel, Progress, saveText } from "./fields.tsx";

export interface Gradebook {
  coursework: Coursework;
  grades: Grade[];
  /** How many links there are. */
  count: number;
  /** Present while grading goes on, and how far it has come, from 0 to 1. */
  job?: AbortController;
  share: number;
}

const STANDINGS: Standing[] = ["pass", "fail", "flagged", "invalid"];

interface Props {
  shell: Shell;
  book: Gradebook;
  onClose: () => void;
}

export function GradeTable({ shell, book: { coursework, grades, count, job, share }, onClose }: Props): JSX.Element {
  const targets = grades.find((grade) => grade.metrics)?.targets ?? [];
  const done = grades.length === count;
  const watch = (index: number): void => void open(shell.url(coursework.graded_link(index)), "_blank", "noopener");
  return (
    <Dialog title="Grades" onClose={onClose}>
      <div class="tally">
        <p role="status">
          {done ? `${count} graded` : job ? "Grading…" : `Cancelled after ${grades.length} of ${count}`}
        </p>
        {STANDINGS.map((standing) => (
          <span key={standing} class={`standing ${standing}`}>
            {grades.filter(({ result }) => result === standing).length} {standing}
          </span>
        ))}
        {job && <Progress label="Grading" share={share} job={job} />}
        {done && (
          <button type="button" class="primary" onClick={() => saveText("grades.csv", coursework.csv())}>
            Save as CSV
          </button>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the table scrolls, and the keyboard must reach it */}
      <section class="grades" aria-label="Table of grades" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th class="figure">Line</th>
              <th>Name</th>
              <th>Result</th>
              {targets.map(({ label }, index) => (
                <th key={index} class="figure">
                  {metricLabel(label)}
                </th>
              ))}
              <th>Changed</th>
              <th>Why not</th>
              <th>Run</th>
            </tr>
          </thead>
          <tbody>
            {grades.map((grade, index) => (
              <tr key={grade.line}>
                <td class="figure">{grade.line}</td>
                <th scope="row">{grade.name || "No name"}</th>
                <td>
                  <span class={`standing ${grade.result}`}>{titled(grade.result)}</span>
                </td>
                {targets.map(({ applies }, column) => (
                  <td key={column} class={applies && !grade.targets[column]?.met ? "figure missed" : "figure"}>
                    {applies ? grade.targets[column]?.value : "Does not apply"}
                  </td>
                ))}
                <td class="lines">{lines(Object.entries(grade.changed).map(([id, value]) => `${id} = ${value}`))}</td>
                <td class="lines reasons">{lines(grade.reasons)}</td>
                <td>
                  {grade.metrics && <IconButton icon="play" label="Watch in a new tab" onClick={() => watch(index)} />}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Dialog>
  );
}

/** The CSV has them all. */
function lines(all: string[], most = 6): string {
  return (all.length > most ? [...all.slice(0, most - 1), `and ${all.length - most + 1} more`] : all).join("\n");
}
