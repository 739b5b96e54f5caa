// An assignment as the student sees it: its sliders, its targets, and the link to hand in.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { Goal, shortfallOf } from "../course/Goal.tsx";
import { Sliders } from "../course/parts.tsx";
import type { Sandbox, Trial } from "../pkg/footwork.js";
import { LinkField } from "../share/LinkField.tsx";
import type { Props } from "./Class.tsx";
import { metricLabel } from "./fields.tsx";
import { ANSWERS, answerLink, type Handout, leave } from "./handout.ts";
import { useGrade } from "./trials.ts";

/** More than this are left to the Sliders tab, which can search them. */
const MOST_SLIDERS = 12;

export function Task({ session, shell, handout }: Props & { handout: Handout }): JSX.Element {
  const { layout, catalogue, values, imports } = session;
  const free = catalogue.parameters.map(({ id }) => id).filter((id) => !layout.locked?.includes(id));
  const settings = free.map((id) => values.get(id)).join();
  const [missing, setMissing] = useState<string>();
  const attempt = (core: Sandbox): Trial | undefined => {
    const problem = handout.problem ?? handout.coursework.attach(core);
    setMissing(problem);
    return problem ? undefined : handout.coursework.attempt(core);
  };
  const [grade, busy] = useGrade(session, attempt, [handout, settings, imports.files]);
  const link = useMemo(() => answerLink(session), [handout, settings]);

  const targets = grade?.targets.map((mark) => ({ ...mark, label: metricLabel(mark.label) })) ?? [];
  const marks = grade?.journey ? [...targets, grade.journey] : targets;
  return (
    <section class="task" aria-label="Assignment">
      <header>
        <h2>Assignment</h2>
        <button type="button" class="quiet" onClick={() => leave(session)}>
          Leave
        </button>
      </header>
      {link ? (
        <>
          {free.length <= MOST_SLIDERS ? <Sliders session={session} ids={free} /> : <p>Use the Sliders tab.</p>}
          {missing && <p role="alert">The targets cannot be measured: {missing}.</p>}
          <div class="marks" aria-busy={busy}>
            <ul class="goals" aria-label="Targets">
              {marks.map((mark, index) => (
                <Goal key={index} mark={mark} />
              ))}
            </ul>
            <p role="status" class={grade?.pass ? "verdict met" : "verdict"}>
              {grade && (shortfallOf(marks) ?? "All targets met")}
            </p>
          </div>
          <p>Measured over the teacher's whole run, with your sliders in place from its start.</p>
          <button
            type="button"
            onClick={() => session.attempt(() => session.repeat(link, "Play the assignment's run"))}
          >
            Play that run
          </button>
          <h3>Hand in this link</h3>
          <LinkField label="Link to hand in" url={shell.url(link)} />
        </>
      ) : (
        <p role="alert">This link is damaged, so an answer would not count: {handout.problem}. Ask for it again.</p>
      )}
    </section>
  );
}

/** The way back to the assignments that the student has left. */
export function EarlierAnswers({ session }: { session: Session }): JSX.Element | null {
  const present = answerLink(session);
  const answers = session.workspace.get(ANSWERS)?.filter(({ link }) => link !== present) ?? [];
  if (answers.length === 0) return null;
  return (
    <section class="task" aria-label="Earlier answers">
      <h2>Earlier answers</h2>
      {answers.map(({ to, question, link }) => (
        <p key={to} class="buttons">
          <span>{question ?? "An assignment"}</span>
          <button type="button" onClick={() => session.attempt(() => session.visit(link))}>
            Return to it
          </button>
        </p>
      ))}
    </section>
  );
}
