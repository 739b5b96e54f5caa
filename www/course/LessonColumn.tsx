// The left-hand column: the list of lessons, or the open one.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Sliders } from "../parameters/Parameter.tsx";
import { frame_lesson } from "../pkg/footwork.js";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Contents } from "./Contents.tsx";
import { GraphGoals } from "./GraphChallenge.tsx";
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
      const target = shell.root.querySelector<HTMLElement>(unfolded ? ".lesson-column h2" : ".learn-button");
      target?.focus({ preventScroll: true });
    }
    for (const scroller of [column.current?.querySelector(".lesson-page"), column.current?.parentElement])
      scroller?.scrollTo(0, 0);
    if (was.lesson && !lesson) column.current?.querySelector(".chapter[open]")?.scrollIntoView({ block: "nearest" });
  }, [lesson, unfolded, shell]);

  const [focus, twinLeads] = [study.shown?.focus ?? "body", !session.crash && study.hasBefore];
  useLayoutEffect(() => {
    session.attempt(() => session.use((core) => frame_lesson(core, focus, twinLeads)));
    shell.stage?.wake();
  }, [session, shell, focus, twinLeads]);

  const sliders = (study.challenge ?? lesson)?.sliders ?? [];
  const index = lessons.findIndex(({ id }) => id === lesson?.id);
  const [previous, next] = index < 0 ? [] : [lessons[index - 1], lessons[index + 1]];
  const backToTeach = (): void => {
    study.close();
    study.fold(false);
  };
  const pass = (id: string): void => {
    const notice = progress.add(id);
    if (notice) shell.update({ notice });
  };
  return (
    <section ref={column} class="lesson-column" aria-label="Lessons" hidden={!unfolded} inert={Boolean(session.crash)}>
      <div class="lesson-bar">
        {lesson ? (
          <>
            <button type="button" onClick={shell.teaching ? backToTeach : () => study.close()}>
              <Icon name="list" />
              {shell.teaching ? "Back to Teach" : "All lessons"}
            </button>
            {previous && <IconButton icon="previous" label="Previous lesson" onClick={() => study.open(previous)} />}
            <span>{index >= 0 && study.courses.isWhole && `${index + 1} of ${lessons.length}`}</span>
            {next && <IconButton icon="next" label="Next lesson" onClick={() => study.open(next)} />}
          </>
        ) : (
          <h2 tabIndex={-1}>Lessons</h2>
        )}
        {!lesson?.figure && !lesson?.graphs && (
          <button
            type="button"
            class="more-tools"
            title="Every slider, the Why tab and the sandbox's tools"
            aria-expanded={shell.showsAll}
            onClick={() => shell.update({ showsAll: !shell.showsAll })}
          >
            {shell.showsAll ? "Less" : "More"}
          </button>
        )}
      </div>
      <div class="lesson-page">
        {unfolded &&
          (lesson ? (
            <Lesson key={lesson.id} session={session} lesson={lesson} next={next} onPass={() => pass(lesson.id)} />
          ) : study.courses.isWhole ? (
            <Contents session={session} passed={progress.all()} />
          ) : (
            <p class="empty" role="status">
              Loading the lessons…
            </p>
          ))}
      </div>
      {unfolded && lesson?.graphs && !session.crash && (
        <GraphGoals key={lesson.id} session={session} lesson={lesson} next={next} onPass={() => pass(lesson.id)} />
      )}
      {unfolded && sliders.length > 0 && <Sliders session={session} ids={sliders} />}
    </section>
  );
}
