// The Class tab: a student's assignment if one is open, the sweep, and the teacher's tools.

import type { JSX } from "preact";
import type { Props } from "./Class.tsx";
import { Editor } from "./Editor.tsx";
import { Grading } from "./Grading.tsx";
import { handoutOf } from "./handout.ts";
import { kept } from "./kept.ts";
import { Sweep } from "./Sweep.tsx";
import { EarlierAnswers, Task } from "./Task.tsx";

const SECTIONS = { "Sweep a slider": Sweep, "Set an assignment": Editor, "Grade links": Grading };

const useOpen = kept<Record<string, boolean>>((session) => ({ "Sweep a slider": !handoutOf(session) }));

export function Sections({ session, shell }: Props): JSX.Element {
  const [open, update] = useOpen(session);
  const handout = handoutOf(session);
  return (
    <div class="class groups">
      {handout && <Task session={session} shell={shell} handout={handout} />}
      <EarlierAnswers session={session} />
      {Object.entries(SECTIONS).map(([title, Section]) => (
        <details key={title} open={open[title]} onToggle={(event) => update({ [title]: event.currentTarget.open })}>
          <summary>{title}</summary>
          {open[title] && <Section session={session} shell={shell} />}
        </details>
      ))}
    </div>
  );
}
