// The assignment that a link has opened. It is kept as it came, whatever the student then does to the run on screen.

import { useEffect } from "preact/hooks";
import { viewOf } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { Coursework, Target } from "../pkg/footwork.js";

export interface Handout {
  coursework: Coursework;
  /** Why an answer to it could not be graded. */
  problem: string | undefined;
}

/** Each opening of a link makes a new list of targets, so that list stands for the opening. */
const handouts = new WeakMap<Target[], Handout>();

export function handoutOf(session: Session): Handout | undefined {
  const { layout, status, problems, crash } = session;
  if (!layout.targets || crash) return undefined;
  if (!handouts.has(layout.targets)) {
    const coursework = session.use((core) => core.opened_assignment(viewOf(layout, status.scene)));
    handouts.set(layout.targets, { coursework, problem: problems[0] ?? coursework.problem() });
  }
  return handouts.get(layout.targets);
}

/** The assignment's own run with the present sliders, if a sound one is open. */
export function answerLink(session: Session): string | undefined {
  const handout = handoutOf(session);
  return handout && !handout.problem ? session.use((core) => handout.coursework.answer(core)) : undefined;
}

/** Brings an assignment's tab to the front when one is opened. */
export function useHandout(session: Session, shell: Shell): void {
  const handout = handoutOf(session);
  useEffect(() => handout && shell.update({ tab: "Class" }), [handout, shell]);
}
