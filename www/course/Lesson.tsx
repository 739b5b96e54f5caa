// One lesson, from top to bottom.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Excerpt, LessonEntry, LessonPage } from "../pkg/footwork.js";
import { Dialog } from "../ui/Dialog.tsx";
import { Icon } from "../ui/Icon.tsx";
import { later } from "../ui/later.tsx";
import { fixed, titled } from "../ui/text.ts";
import { Challenge } from "./Challenge.tsx";
import { Prose, Sliders } from "./parts.tsx";
import type { Side } from "./study.ts";

const SIDES: Side[] = ["before", "after", "both"];
const UNITS: Record<string, string> = { cm: " cm", deg: "°" };

const useFunctions = later<Excerpt[]>(async () =>
  (await fetch(new URL("../pkg/functions.json", import.meta.url))).json(),
);

interface Props {
  session: Session;
  lesson: LessonPage;
  next: LessonEntry | undefined;
  onPass: () => void;
}

export function Lesson({ session, lesson, next, onPass }: Props): JSX.Element {
  const { study } = session;
  const { prose, challenge } = lesson;
  const [wide, setWide] = useState(false);
  const functions = useFunctions();
  const code = lesson.code.map((name, index) => {
    if (!Array.isArray(functions)) return <p key={index}>{name} has not been downloaded.</p>;
    const excerpt = functions.find((found) => found.name === name);
    if (!excerpt) return <p key={index}>{name} is not in this release of Footwork, so its listing is left out.</p>;
    return <Code key={index} excerpt={excerpt} />;
  });
  return (
    <article class="lesson">
      <h2 tabIndex={-1}>{lesson.title}</h2>
      <p class="summary">{lesson.summary}</p>
      <Comparison session={session} lesson={lesson} />
      <Prose text={prose.idea} />
      {!study.challenging && lesson.sliders.length > 0 && (
        <>
          <h3>Try it</h3>
          <Sliders session={session} ids={lesson.sliders} />
        </>
      )}
      {lesson.code.length > 0 && (
        <details>
          <summary>The code that does it</summary>
          <button type="button" class="widen" onClick={() => setWide(true)}>
            Read it in a wide window
          </button>
          {code}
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
      {challenge && <Challenge session={session} lesson={lesson} challenge={challenge} onPass={onPass} />}
      <button type="button" class="onward" onClick={() => (next ? study.open(next) : study.close())}>
        {next ? `Next: ${next.title}` : "Back to all lessons"}
        <Icon name="next" />
      </button>
    </article>
  );
}

function Comparison({ session, lesson }: { session: Session; lesson: LessonPage }): JSX.Element {
  const { study } = session;
  const scores = useMemo(() => study.scores(lesson), [study, lesson]);
  const unit = UNITS[lesson.metric?.split("_").at(-1) ?? ""];
  const figure = (score: number): string => (unit ? fixed(score, 1) + unit : String(Number(score.toFixed(2))));
  const shown = study.side;
  return (
    <>
      <fieldset class="sides" aria-label="Compare">
        {SIDES.map((side) => (
          <button key={side} type="button" aria-pressed={side === shown} onClick={() => study.show(lesson, side)}>
            {titled(side)}
          </button>
        ))}
      </fieldset>
      {shown === "both" && <p class="proof">After is on the left. Before is the twin, with the dashed curves.</p>}
      {scores.length > 0 && (
        <p class="proof">
          {lesson.measure}: <b>{figure(scores[0] ?? 0)}</b> before, <b>{figure(scores[1] ?? 0)}</b> after.{" "}
          {titled(lesson.better)} is better.
        </p>
      )}
    </>
  );
}

function Code({ excerpt }: { excerpt: Excerpt }): JSX.Element {
  return (
    <figure class="code">
      <figcaption>
        <b>{excerpt.name}</b> {excerpt.file}:{excerpt.line}
      </figcaption>
      <pre>
        {excerpt.source.split("\n").map((line, index) => (
          <code
            key={index}
            class={line.trim().startsWith("//") ? "comment" : undefined}
            style={{ "--indent": line.search(/\S|$/) }}
          >
            {`${line}\n`}
          </code>
        ))}
      </pre>
    </figure>
  );
}
