// The two ways into the course from the rest of the page.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { Icon } from "../ui/Icon.tsx";

export function LessonsButton({ session }: { session: Session }): JSX.Element | null {
  const { study } = session;
  const { lessons, problems } = study.course;
  if (lessons.length + problems.length === 0 || session.crash) return null;
  return (
    <button
      type="button"
      class="lessons-button"
      aria-expanded={study.unfolded}
      onClick={() => study.fold(!study.unfolded)}
    >
      <Icon name="book" />
      <span>Lessons</span>
      {problems.length > 0 && <b>{problems.length} broken</b>}
    </button>
  );
}

/** Lies over the demonstration, unless a teacher's link has already said what to do. */
export function Invitation({ session }: { session: Session }): JSX.Element | null {
  const { study, driver, layout } = session;
  const [first] = study.course.lessons;
  if (!first || driver !== "demonstration" || study.unfolded || layout.question || layout.locked) return null;
  return (
    <button type="button" class="invitation primary" onClick={() => study.open(first)}>
      Start the first lesson
      <Icon name="next" />
    </button>
  );
}
