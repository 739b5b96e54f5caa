// A lesson's challenge. It is marked again whenever one of its sliders comes to rest.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { LessonChallenge, LessonPage, Mark } from "../pkg/footwork.js";
import { Goal, shortfallOf } from "./Goal.tsx";
import { Prose, Sliders } from "./parts.tsx";

const REST_MS = 120;

interface Props {
  session: Session;
  lesson: LessonPage;
  challenge: LessonChallenge;
  onPass: () => void;
}

export function Challenge({ session, lesson, challenge, onPass }: Props): JSX.Element {
  const { study } = session;
  const { challenging, showsSolution: revealed } = study;
  const [marks, setMarks] = useState<Mark[]>([]);
  const settings = challenge.sliders.map((id) => session.values.get(id)).join();

  useLayoutEffect(() => {
    if (!challenging) return setMarks([]);
    const mark = (): void => {
      const marked = study.mark(lesson);
      setMarks(marked);
      if (!revealed && !shortfallOf(marked)) onPass();
    };
    const timer = setTimeout(() => session.attempt(mark), REST_MS);
    return () => clearTimeout(timer);
  }, [challenging, settings, revealed]);

  const shortfall = shortfallOf(marks);
  const verdict = shortfall ?? (revealed ? "This solution passes" : "Passed");
  return (
    <section class="challenge" aria-label="Challenge">
      <h3>Challenge</h3>
      <Prose text={lesson.prose.challenge} />
      <button
        type="button"
        class={challenging ? undefined : "primary"}
        onClick={() => study.attempt(lesson, challenging && !revealed ? "start" : "last")}
      >
        {revealed ? "Back to my attempt" : challenging ? "Start again" : "Start the challenge"}
      </button>
      {challenging && <Sliders session={session} ids={challenge.sliders} />}
      {challenging && (
        <ul class="goals">
          {marks.map((mark, index) => (
            <Goal key={index} mark={mark} />
          ))}
        </ul>
      )}
      <p role="status" class={shortfall ? "verdict" : "verdict met"}>
        {marks.length > 0 && verdict}
      </p>
      {challenging && (
        <details>
          <summary>Hint</summary>
          <Prose text={lesson.prose.hint} />
          <p class="summary">Only the sliders above are marked, on the challenge's own input.</p>
          <button type="button" onClick={() => study.attempt(lesson, "solution")}>
            Show a solution
          </button>
        </details>
      )}
    </section>
  );
}
