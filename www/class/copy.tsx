// The teacher's own copy of an assignment: the one that was last saved or opened.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { Coursework, problem_of_link } from "../pkg/footwork.js";
import { LinkField } from "../share/LinkField.tsx";
import type { Note } from "../workspace/workspace.ts";
import type { Props } from "./Class.tsx";
import type { TextFile } from "./fields.tsx";
import { useGrade } from "./trials.ts";

export const COPY: Note<TextFile> = {
  name: "teacher's copy",
  accepts: ({ name, text }) => typeof name === "string" && typeof text === "string",
};

export function keepCopy({ workspace }: Session, file: TextFile): void {
  workspace.change({ label: `Grade against ${file.name}` }, () => workspace.set(COPY, file));
}

/** The link to an assignment's file, with a warning if it would not do. */
export function HandOut({ session, shell, text }: Props & { text: string }): JSX.Element {
  const [coursework, url, problem] = useMemo(() => {
    const coursework = session.use(() => new Coursework(text));
    const url = shell.url(coursework.handout());
    return [coursework, url, problem_of_link(url)] as const;
  }, [text]);
  const [start, busy] = useGrade(session, (core) => (coursework.attach(core) ? undefined : coursework.start()), [text]);
  if (problem) return <p role="alert">This run is too long to hand out: {problem}. Make it shorter.</p>;
  return (
    <>
      <h3>
        Hand out this link
        <a href={url} target="_blank" rel="noopener">
          Try it
        </a>
      </h3>
      <LinkField label="Link to hand out" url={url} />
      {!busy && start?.pass && <p role="alert">It meets every target already, before any slider is moved.</p>}
    </>
  );
}
