// The grades, as they come in.

import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Brief } from "../../class/brief.ts";
import { metricLabel, Progress } from "../../class/fields.tsx";
import type { Shell } from "../../core/shell.ts";
import type { Coursework, Grade, Mark, Standing } from "../../pkg/footwork.js";
import { saveFile } from "../../share/download.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { IconButton } from "../../ui/Icon.tsx";
import { titled } from "../../ui/text.ts";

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
const BOOKS = ["Moodle", "Canvas"] as const;
/** While grading goes on, drawing more rows would only slow it. */
const MOST_EARLY = 30;

interface Props {
  shell: Shell;
  book: Gradebook;
  onClose: () => void;
}

function marksOf({ targets, trials, hidden }: Grade): Mark[] {
  return [...targets, ...trials, ...hidden];
}

export function GradeTable({ shell, book: { coursework, grades, count, job, share }, onClose }: Props): JSX.Element {
  const [notice, setNotice] = useState<string>();
  const [{ written = [] }] = useState<Brief>(() => JSON.parse(coursework.brief()));
  const marks = grades
    .filter(({ metrics }) => metrics)
    .slice(0, 1)
    .flatMap(marksOf);
  const done = grades.length === count && !job;
  const watch = (index: number): void =>
    void open(shell.url(coursework.graded_link(index) ?? ""), "_blank", "noopener");
  const saveFor = (book: (typeof BOOKS)[number]): void => {
    const { table, left_out, problem } = coursework.gradebook(book);
    const left = `Left out, for you to enter: ${lines(left_out, 12).replaceAll("\n", "; ")}.`;
    setNotice(problem ? `Nothing was saved: ${problem}.` : left_out.length > 0 ? left : undefined);
    if (!problem) saveFile(`grades for ${book}.csv`, table);
  };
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
          <div class="row">
            <button type="button" class="primary" onClick={() => saveFile("grades.csv", coursework.csv())}>
              Save as CSV
            </button>
            {BOOKS.map((book) => (
              <button key={book} type="button" onClick={() => saveFor(book)}>
                For {book}
              </button>
            ))}
          </div>
        )}
      </div>
      {notice && <p role="alert">{notice}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the table scrolls, and the keyboard must reach it */}
      <section class="grades" aria-label="Table of grades" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th class="figure">Line</th>
              <th>Name</th>
              <th>Result</th>
              <th class="figure">Points</th>
              <th>Run</th>
              {marks.map(({ label }, index) => (
                <th key={index} class="figure">
                  {label.replace(/\b[a-z]+(_[a-z]+)+$/, metricLabel)}
                </th>
              ))}
              <th>Changed</th>
              <th>Remarks</th>
            </tr>
          </thead>
          <tbody>
            {(job ? grades.slice(0, MOST_EARLY) : grades).map((grade, index) => (
              <Fragment key={grade.line}>
                <Figures grade={grade} columns={marks} onWatch={() => watch(index)} />
                <Words grade={grade} questions={written} width={marks.length + 6} />
              </Fragment>
            ))}
          </tbody>
        </table>
      </section>
    </Dialog>
  );
}

function Figures({ grade, columns, onWatch }: { grade: Grade; columns: Mark[]; onWatch: () => void }): JSX.Element {
  const { same_as, same_words_as } = grade;
  const equals = [["The same work as", same_as] as const, ["The same words as", same_words_as] as const]
    .filter(([, names]) => names.length > 0)
    .map(([what, names]) => `${what} ${lines(names).replaceAll("\n", "; ")}`);
  const cell = (mark: Mark | undefined, column: number): JSX.Element => (
    <td key={column} class={mark?.applies && !mark.met ? "figure missed" : "figure"}>
      {mark && (mark.applies ? mark.value : "Does not apply")}
      {mark?.applies && (
        <small>
          {mark.points} of {mark.out_of}
        </small>
      )}
    </td>
  );
  return (
    <tr>
      <td class="figure">{grade.line}</td>
      <th scope="row">{grade.name || "No name"}</th>
      <td>
        <span class={`standing ${grade.result}`}>{titled(grade.result)}</span>
      </td>
      <td class="figure lines">
        {grade.points} of {grade.out_of}
      </td>
      <td>
        {grade.metrics && <IconButton icon="play" label="Open its worst moment in a new tab" onClick={onWatch} />}
      </td>
      {columns.map((_, column) => cell(marksOf(grade)[column], column))}
      <td class="lines">{lines(Object.entries(grade.changed).map(([id, value]) => `${id} = ${value}`))}</td>
      <td class="lines reasons">
        {equals.map((words) => (
          <b key={words}>{`${words}\n`}</b>
        ))}
        {lines(grade.reasons)}
      </td>
    </tr>
  );
}

/** What the student wrote, under their figures. */
function Words({
  grade: { written, source },
  questions,
  width,
}: {
  grade: Grade;
  questions: string[];
  width: number;
}): JSX.Element | null {
  if (!written.some(Boolean) && source === undefined) return null;
  return (
    <tr class="words">
      <td />
      <td colSpan={width}>
        {questions.map((question, index) => (
          <p key={index}>
            <small>{question}</small>
            {written[index]}
          </p>
        ))}
        {source !== undefined && (
          <details>
            <summary>Their code</summary>
            <pre>{source}</pre>
          </details>
        )}
      </td>
    </tr>
  );
}

/** The CSV has them all. */
function lines(all: string[], most = 6): string {
  return (all.length > most ? [...all.slice(0, most - 1), `and ${all.length - most + 1} more`] : all).join("\n");
}
