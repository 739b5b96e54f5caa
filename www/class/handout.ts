// The assignment that a link has opened. It is kept as it came, whatever the student then does to the run on screen.

import { useEffect } from "preact/hooks";
import { viewOf } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Coursework } from "../pkg/footwork.js";
import type { Note } from "../workspace/workspace.ts";

export interface Handout {
  /** The assignment as its file has it. */
  file: string;
  coursework: Coursework;
  /** Why an answer to it could not be graded. */
  problem: string | undefined;
}

export interface Answer {
  /** The assignment's question and targets, which tell it from others. */
  to: string;
  question?: string;
  link: string;
}

const OPENED: Note<{ file: string; problem?: string }> = {
  name: "assignment",
  accepts: ({ file }) => typeof file === "string",
};

/** The last answer to each assignment that the student has left, the latest first. */
export const ANSWERS: Note<Answer[]> = {
  name: "answers",
  accepts: (answers) => answers.every(({ link }) => typeof link === "string"),
};

const handouts = new WeakMap<object, Handout>();

export function handoutOf(session: Session): Handout | undefined {
  const opened = session.workspace.get(OPENED);
  if (!opened || !session.layout.targets || session.crash) return undefined;
  if (!handouts.has(opened)) {
    const coursework = session.use(() => new Coursework(opened.file));
    handouts.set(opened, { file: opened.file, coursework, problem: opened.problem ?? coursework.problem() });
  }
  return handouts.get(opened);
}

/** The assignment's own run with the present sliders, if a sound one is open. */
export function answerLink(session: Session): string | undefined {
  const handout = handoutOf(session);
  return handout && !handout.problem ? session.use((core) => handout.coursework.answer(core)) : undefined;
}

export function answerOf(session: Session): Answer | undefined {
  const [link, { question, targets }] = [answerLink(session), session.layout];
  return link === undefined ? undefined : { to: JSON.stringify([question, targets]), question, link };
}

/** Follows a new view, which may bring an assignment. `left` is the answer that was on screen before. */
export function followHandout(session: Session, left: Answer | undefined): void {
  const { workspace, layout, status, problems } = session;
  const others = workspace.get(ANSWERS)?.filter(({ to }) => to !== left?.to) ?? [];
  if (left) workspace.set(ANSWERS, [left, ...others]);
  const opened = layout.targets && session.use((core) => core.opened_assignment(viewOf(layout, status.scene)));
  workspace.set(OPENED, opened && { file: opened.file(), problem: problems[0] ?? opened.problem() });
  opened?.free();
}

/** Frees the sliders and keeps the run. */
export function leave(session: Session): void {
  session.workspace.change({ label: "Leave the assignment" }, () => {
    const answer = answerOf(session);
    session.arrange({ question: undefined, locked: undefined, targets: undefined, over: undefined });
    followHandout(session, answer);
  });
}

/** Brings an assignment's tab to the front when one is opened. */
export function useHandout(session: Session, shell: Shell): void {
  const handout = handoutOf(session);
  useEffect(() => handout && shell.update({ tab: "Class" }), [handout, shell]);
}
