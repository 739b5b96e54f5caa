// The exercises: their list, and one of them with its editor, its marks and our own code.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { handoutOf } from "../class/handout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Badge } from "../course/Contents.tsx";
import { Listings } from "../course/Listings.tsx";
import { Prose } from "../course/Prose.tsx";
import { Progress } from "../course/progress.ts";
import {
  type Exercise,
  type ExerciseMarks,
  exercises,
  mark_exercise,
  type Stopped,
  try_scripts,
} from "../pkg/footwork.js";
import { Switch } from "../ui/Entry.tsx";
import { Icon } from "../ui/Icon.tsx";
import { AssignedExercise } from "./AssignedExercise.tsx";
import { Language, Marked, REST_MS } from "./Marked.tsx";
import { Trials } from "./Trials.tsx";

interface Props {
  session: Session;
  shell: Shell;
}

const passKey = ({ id }: Exercise): string => `exercise:${id}`;

export function CodeEditor({ session, shell }: Props): JSX.Element {
  const handout = handoutOf(session);
  const coding = handout?.brief.exercise;
  if (coding) return <AssignedExercise session={session} coursework={handout.coursework} coding={coding} />;
  return <Exercises session={session} shell={shell} />;
}

function Exercises({ session, shell }: Props): JSX.Element {
  const [all, progress] = [useMemo(exercises, []), useMemo(() => new Progress(), [])];
  const { scripts, layout } = session;
  const index = all.findIndex(({ id }) => id === layout.exercise);
  const [exercise, next] = [all[index], all[index + 1]];
  const top = useRef<HTMLDivElement>(null);
  // A locked run is a teacher's, and must not be replaced by an exercise's.
  const go = (to: Exercise | undefined): void => {
    if (scripts.isLocked) session.arrange({ exercise: to?.id });
    else if (to) scripts.open(to);
    else scripts.leave();
    top.current?.focus({ preventScroll: true });
  };
  const pass = (): void => {
    const notice = exercise && progress.add(passKey(exercise));
    if (notice) shell.update({ notice });
  };
  const [running, passed] = [scripts.all(), progress.all()];
  return (
    <div class="code-editor" ref={top} tabIndex={-1}>
      {exercise ? (
        <>
          <div class="toolbar">
            <button type="button" onClick={() => go(undefined)}>
              <Icon name="list" />
              All exercises
            </button>
            <h2>{exercise.title}</h2>
            {next && (
              <button type="button" onClick={() => go(next)}>
                Next exercise
                <Icon name="next" />
              </button>
            )}
          </div>
          <OpenExercise key={exercise.id} session={session} exercise={exercise} onPass={pass} />
        </>
      ) : (
        <div class="exercises">
          <p class="opening">
            Write the few lines at the heart of a technique, and they move the character in the place of ours. The
            easiest come first.
          </p>
          <ol class="contents">
            {all.map((each, place) => (
              <li key={each.id}>
                <button type="button" onClick={() => go(each)}>
                  <Badge number={place + 1} isPassed={passed.has(passKey(each))} />
                  <b>{each.title}</b>
                  <span>
                    <code>{/fn .*\)/.exec(each.starter)?.[0]}</code>
                    {each.id in running && " is running"}
                  </span>
                </button>
              </li>
            ))}
          </ol>
        </div>
      )}
    </div>
  );
}

function OpenExercise({
  session,
  exercise,
  onPass,
}: {
  session: Session;
  exercise: Exercise;
  onPass: () => void;
}): JSX.Element {
  const { scripts, graph, study } = session;
  const { id } = exercise;
  const [source, running] = [scripts.sourceOf(exercise), scripts.all()[id]];
  const [marks, setMarks] = useState<ExerciseMarks>();
  const [stopped, setStopped] = useState<Stopped>();
  // Only what has just been typed is run by itself. What undo has brought back stays as it was.
  const typed = useRef<string>(undefined);

  useLayoutEffect(() => {
    const settle = (): void => {
      const marked = session.use(() => mark_exercise(id, source));
      const isRunnable = !marked.unread && typed.current === source;
      typed.current = undefined;
      setMarks(marked);
      if (isRunnable) setStopped(scripts.run(id, source));
      else
        setStopped(
          marked.unread || source === running
            ? undefined
            : session.use((core) => try_scripts(core, JSON.stringify({ [id]: source }))),
        );
      if (!marked.unread && marked.trials.every(({ miss }) => !miss) && source !== exercise.solution) onPass();
    };
    const timer = setTimeout(() => session.attempt(settle), typed.current === source ? REST_MS : 0);
    return () => clearTimeout(timer);
  }, [source]);
  const type = (text: string): void => {
    typed.current = text;
    scripts.type(id, text);
  };
  const replace = (text: string): void => {
    session.workspace.endGesture();
    type(text);
  };

  const carriesOn = running === undefined ? "Our code carries on." : "The last good version carries on.";
  const isCalled = graph.whole().nodes.some(({ kind }) => exercise.kinds.includes(kind));
  const lesson = study.course.lessons.find((each) => each.id === exercise.lesson);
  return (
    <>
      <section class="task-text" aria-label="The task">
        <Prose text={exercise.task} />
        <details>
          <summary>Hint</summary>
          <Prose text={exercise.hint} />
          {lesson && (
            <button type="button" onClick={() => study.open(lesson)}>
              Open its lesson
            </button>
          )}
        </details>
        <Language />
        <details>
          <summary>A solution</summary>
          <pre>{exercise.solution}</pre>
          <button type="button" onClick={() => replace(exercise.solution)}>
            Put it in the editor
          </button>
        </details>
        <details>
          <summary>Our Rust</summary>
          <Listings names={exercise.ours} />
        </details>
      </section>
      <section class="work" aria-label="Your answer">
        <Marked {...{ source, marks, stopped, carriesOn }} isLocked={scripts.isLocked} onType={type} />
        <div class="toolbar">
          <Switch
            label="Moves the character"
            value={running !== undefined}
            onEnter={(isOn) => (isOn ? setStopped(scripts.run(id, source)) : scripts.stop(id))}
          />
          <button type="button" onClick={() => replace(exercise.starter)}>
            Start again
          </button>
        </div>
        {!isCalled && <p>This graph has no {exercise.kinds.join(" or ")} node, so nothing calls the function.</p>}
        <Trials trials={marks?.trials ?? []} answers={exercise.answers} />
      </section>
    </>
  );
}
