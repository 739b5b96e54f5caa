// The left-hand column: the list of lessons, or the open one.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Lesson } from "./Lesson.tsx";
import { Progress } from "./progress.ts";

export function LessonColumn({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const { study } = session;
  const { lesson, unfolded } = study;
  const { lessons } = study.course;
  const progress = useMemo(() => new Progress(), []);
  const column = useRef<HTMLElement>(null);
  const shown = useRef({ lesson, unfolded });

  // The control that led here is gone or far away, so the keyboard and the scroll go to the new heading.
  useLayoutEffect(() => {
    const was = shown.current;
    shown.current = { lesson, unfolded };
    if (was.lesson === lesson && was.unfolded === unfolded) return;
    if (shell.focused) {
      const target = shell.root.querySelector<HTMLElement>(unfolded ? ".lesson-column h2" : ".lessons-button");
      target?.focus({ preventScroll: true });
    }
    for (const scroller of [column.current?.lastElementChild, column.current?.parentElement]) scroller?.scrollTo(0, 0);
  }, [lesson, unfolded, shell]);

  const index = lessons.findIndex(({ id }) => id === lesson?.id);
  const [previous, next] = [lessons[index - 1], lessons[index + 1]];
  const pass = (id: string): void => {
    const notice = progress.add(id);
    if (notice) shell.update({ notice });
  };
  return (
    <section ref={column} class="lesson-column" aria-label="Lessons" hidden={!unfolded} inert={Boolean(session.crash)}>
      <div class="lesson-bar">
        {lesson ? (
          <>
            <button type="button" onClick={() => study.close()}>
              <Icon name="list" />
              All lessons
            </button>
            {previous && <IconButton icon="previous" label="Previous lesson" onClick={() => study.open(previous)} />}
            <span>
              {index + 1} of {lessons.length}
            </span>
            {next && <IconButton icon="next" label="Next lesson" onClick={() => study.open(next)} />}
          </>
        ) : (
          <h2 tabIndex={-1}>Lessons</h2>
        )}
        <IconButton icon="close" label="Fold the lessons away" onClick={() => study.fold(false)} />
      </div>
      <div class="lesson-page">
        {unfolded &&
          (lesson ? (
            <Lesson key={lesson.id} session={session} lesson={lesson} next={next} onPass={() => pass(lesson.id)} />
          ) : (
            <Contents session={session} passed={progress.all()} />
          ))}
      </div>
    </section>
  );
}

function Contents({ session, passed }: { session: Session; passed: Set<string> }): JSX.Element {
  const { lessons, problems } = session.study.course;
  return (
    <>
      {problems.length > 0 && (
        <div class="course-problems" role="alert">
          <h3>Left out of the course</h3>
          {problems.map((problem) => (
            <p key={problem}>{problem}</p>
          ))}
        </div>
      )}
      <ol class="contents">
        {lessons.map((lesson, index) => (
          <li key={lesson.id}>
            <button type="button" onClick={() => session.study.open(lesson)}>
              {passed.has(lesson.id) ? (
                <span class="number passed" role="img" aria-label="Passed">
                  <Icon name="tick" />
                </span>
              ) : (
                <span class="number">{index + 1}</span>
              )}
              <b>{lesson.title}</b>
              <span>{lesson.summary}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
