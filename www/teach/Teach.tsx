// The place of the teacher's desks, which are fetched when they are first shown.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { DESKS, type Shell } from "../core/shell.ts";
import { later, MissingTab } from "../ui/later.tsx";
import { titled } from "../ui/text.ts";

const useDesks = later(() => import("./desks.ts"));

/** Learn and Build come first, so that a teacher can try a lesson or make a graph and come back. */
export function isTeaching({ crash, study, layout }: Session, shell: Shell): boolean {
  return shell.teaching && !crash && !study.unfolded && !layout.build;
}

export function Teach({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const desks = useDesks();
  const Desk = desks === "missing" ? MissingTab : desks?.DESK_PAGES[shell.desk];
  return (
    // A click anywhere in it takes the focus, so that what is typed next cannot steer the character.
    <section class="teach class" aria-label="Teach" tabIndex={-1} onFocusOut={() => session.workspace.endGesture()}>
      <h2>Teach</h2>
      <fieldset class="modes desks" aria-label="Desk">
        {DESKS.map((desk) => (
          <button key={desk} type="button" aria-pressed={desk === shell.desk} onClick={() => shell.teach(desk)}>
            {titled(desk)}
          </button>
        ))}
      </fieldset>
      <div key={shell.desk} class="desk">
        {Desk && session.study.courses.isWhole && <Desk session={session} shell={shell} />}
      </div>
    </section>
  );
}
