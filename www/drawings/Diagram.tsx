// A mechanism drawn from the run at its shown tick.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { diagrams_of, draw_diagram } from "../pkg/footwork.js";
import { useTopic } from "../ui/hooks.ts";
import { Picture } from "./Picture.tsx";

export function Diagram({ session, name }: { session: Session; name: string }): JSX.Element | null {
  useTopic(session, "tick");
  if (session.crash) return null;
  const { hasBefore, sideNames } = session.study;
  const figure = (isTwin: boolean): JSX.Element | undefined => {
    const drawing = session.use((core) => draw_diagram(core, name, isTwin));
    return (
      drawing && (
        <figure key={isTwin} class={isTwin ? "twin" : undefined}>
          <Picture drawing={drawing} />
          <figcaption>
            {session.status.twin && <b>{sideNames[Number(isTwin)]} </b>}
            {drawing.caption}
          </figcaption>
        </figure>
      )
    );
  };
  return <div class="diagram">{[hasBefore, !hasBefore].map(figure)}</div>;
}

/** Any of the diagrams that the run's nodes and its scene declare. */
export function Diagrams({ session }: { session: Session }): JSX.Element {
  const declared = session.crash ? [] : session.use(diagrams_of);
  const [wanted, setWanted] = useState<string>();
  const [name] = declared.find(([name]) => name === wanted) ?? declared[0] ?? [];
  if (!name) return <p>No node of this graph has a drawing.</p>;
  return (
    <div class="diagrams">
      <select aria-label="Drawing" value={name} onChange={(event) => setWanted(event.currentTarget.value)}>
        {declared.map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <Diagram session={session} name={name} />
    </div>
  );
}
