// The assignment that a link has opened. It is kept as it came, whatever the student then does to the run on screen.

import { useEffect } from "preact/hooks";
import { UNMARKED, viewOf } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { type Answer, Coursework, opened_assignment } from "../pkg/footwork.js";
import type { Note } from "../workspace/workspace.ts";
import type { Brief } from "./brief.ts";

export interface Handout {
  /** The assignment as its file has it. */
  file: string;
  coursework: Coursework;
  brief: Brief;
  /** Why an answer to it could not be graded. */
  problem: string | undefined;
}

interface LeftAnswer {
  /** What the assignment is called, and when it was left, in milliseconds since 1970. */
  question?: string;
  at?: number;
  link: string;
}

/** `first` is the link to hand in as it was before any change. */
const OPENED: Note<{ file: string; problem?: string; first?: string }> = {
  name: "assignment",
  accepts: ({ file }) => typeof file === "string",
};

/** The answers that the student has left, the latest first. */
export const ANSWERS: Note<LeftAnswer[]> = {
  name: "answers",
  accepts: (answers) => answers.every(({ link }) => typeof link === "string"),
};

const handouts = new WeakMap<object, Handout>();

export function handoutOf(session: Session): Handout | undefined {
  const opened = session.workspace.get(OPENED);
  if (!opened || !session.layout.targets || session.crash) return undefined;
  if (!handouts.has(opened)) {
    const coursework = session.use(() => new Coursework(opened.file));
    const [brief, problem] = [JSON.parse(coursework.brief()), opened.problem ?? coursework.problem()];
    handouts.set(opened, { file: opened.file, coursework, brief, problem });
  }
  return handouts.get(opened);
}

/** The assignment's own run with the student's work in it, if a sound one is open. */
export function answerLink(session: Session): string | undefined {
  const [handout, answer] = [handoutOf(session), session.layout.answer ?? {}];
  return handout && !handout.problem ? session.use((core) => handout.coursework.answer(core, answer)) : undefined;
}

/** Typing in one field is one step. */
export function changeAnswer(session: Session, change: Answer, gesture: string): void {
  session.workspace.change({ label: "Change the answer", gesture }, () =>
    session.arrange({ answer: { ...session.layout.answer, ...change } }),
  );
}

/** In an assignment that varies, another name is another version, whose sliders start afresh. */
export function rename(session: Session, { coursework, brief }: Handout, student: string): void {
  const { answer, build } = session.layout;
  session.replace("Give your name", () => {
    if (!brief.vary) return session.arrange({ answer: { ...answer, student } });
    session.open(session.use((core) => coursework.renamed(core, { ...answer, student })));
    if (answer?.student) session.arrange({ build });
  });
}

export function answerOf(session: Session): LeftAnswer | undefined {
  const [link, question] = [answerLink(session), handoutOf(session)?.brief.title ?? session.layout.question];
  return link === undefined ? undefined : { question, at: Date.now(), link };
}

/**
 * Follows a new view, which may bring an assignment. `left` is the answer that was on screen before. It takes the place
 * only of the one that it grew from, so that a second start never costs the first.
 */
export function followHandout(session: Session, left: LeftAnswer | undefined): void {
  const { workspace, layout, status, problems } = session;
  const first = workspace.get(OPENED)?.first;
  const others = workspace.get(ANSWERS)?.filter(({ link }) => link !== left?.link && link !== first) ?? [];
  if (left && left.link !== first) workspace.set(ANSWERS, [left, ...others]);
  const opened = layout.targets && session.use((core) => opened_assignment(core, viewOf(layout, status.scene)));
  const note = opened && { file: opened.file(), problem: problems[0] ?? opened.problem() };
  workspace.set(OPENED, note && { ...note, first: session.use((core) => opened.answer(core, layout.answer ?? {})) });
  opened?.free();
}

/** Frees the sliders and keeps the run. */
export function leave(session: Session): void {
  session.workspace.change({ label: "Leave the assignment" }, () => {
    const answer = answerOf(session);
    session.arrange({ question: undefined, locked: undefined, ...UNMARKED });
    followHandout(session, answer);
  });
}

/** Brings an assignment's tab to the front when one is opened. */
export function useHandout(session: Session, shell: Shell): void {
  const handout = handoutOf(session);
  useEffect(() => handout && shell.update({ tab: "Class" }), [handout, shell]);
}
