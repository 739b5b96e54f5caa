// One lesson, from top to bottom.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { LessonEntry, LessonPage } from "../pkg/footwork.js";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { fixed, titled } from "../ui/text.ts";
import { Challenge, FigureChallenge } from "./Challenge.tsx";
import { GraphChallenge } from "./GraphChallenge.tsx";
import { Listings } from "./Listings.tsx";
import { Prediction } from "./Prediction.tsx";
import { Prose } from "./Prose.tsx";
import type { Side } from "./study.ts";

const SIDES: Side[] = ["before", "after", "both"];
const UNITS: Record<string, string> = { cm: " cm", deg: "°", ms: " ms", m: " m" };

interface Props {
  session: Session;
  lesson: LessonPage;
  next: LessonEntry | undefined;
  onPass: () => void;
}

export function Lesson({ session, lesson, next, onPass }: Props): JSX.Element {
  const { study } = session;
  const { prose, figure, graphs, prediction } = lesson;
  const terms = useMemo(() => study.course.glossary.filter((term) => term.lesson !== lesson.id), [study, lesson.id]);
  const reveal = (): void => (figure || graphs ? undefined : study.show(lesson, "both", study.moment));
  const [wide, setWide] = useState(false);
  const [showsCode, setShowsCode] = useState(false);
  const code = <Listings names={lesson.code} />;
  return (
    <article class="lesson">
      <div class="lesson-head">
        <h2 tabIndex={-1}>{lesson.title}</h2>
        <p class="summary">{lesson.summary}</p>
        {!figure && !graphs && <Sides session={session} lesson={lesson} onMoment={reveal} />}
        {prediction && <Prediction asked={prediction} onAnswer={reveal} />}
      </div>
      <div class="lesson-text">
        <Prose text={prose.idea} terms={terms} />
        {graphs ? <GraphChallenge session={session} lesson={lesson} /> : <Proof session={session} lesson={lesson} />}
        {lesson.code.length > 0 && (
          <details onToggle={({ currentTarget }) => setShowsCode(currentTarget.open)}>
            <summary>The code that does it</summary>
            <button type="button" class="widen" onClick={() => setWide(true)}>
              Read it in a wide window
            </button>
            {showsCode && code}
          </details>
        )}
        {wide && (
          <Dialog title="The code that does it" onClose={() => setWide(false)}>
            {code}
          </Dialog>
        )}
        {prose.engines && (
          <details>
            <summary>In Unreal, Unity and Godot</summary>
            <Prose text={prose.engines} />
          </details>
        )}
        {lesson.challenges.length > 0 && !graphs && <Challenge session={session} lesson={lesson} onPass={onPass} />}
        {figure && prose.challenge && (
          <FigureChallenge session={session} lesson={lesson} figure={figure} onPass={onPass} />
        )}
        <button type="button" class="onward" onClick={() => (next ? study.open(next) : study.close())}>
          {next ? `Next: ${next.title}` : "Back to all lessons"}
          <Icon name="next" />
        </button>
      </div>
    </article>
  );
}

function Sides(props: { session: Session; lesson: LessonPage; onMoment: () => void }): JSX.Element {
  const { study } = props.session;
  const shown = study.side;
  return (
    <fieldset class="sides" aria-label="Compare">
      {SIDES.map((side) => (
        <button key={side} type="button" aria-pressed={side === shown} onClick={() => study.show(props.lesson, side)}>
          {titled(side)}
        </button>
      ))}
      <button type="button" title="Pause on both, where they differ most plainly" onClick={props.onMoment}>
        The moment
      </button>
    </fieldset>
  );
}

function Proof({ session: { study }, lesson }: { session: Session; lesson: LessonPage }): JSX.Element | null {
  const [before, after] = useMemo(() => study.scores(lesson), [study, lesson]);
  if (before === undefined || after === undefined) return null;
  const unit = UNITS[lesson.metric?.split("_").at(-1) ?? ""];
  const figure = (score: number): string => (unit ? fixed(score, 1) + unit : String(Number(score.toFixed(2))));
  return (
    <p class="proof">
      {lesson.measure}: <b>{figure(before)}</b> before, <b>{figure(after)}</b> after. {titled(lesson.better)} is better.
    </p>
  );
}
