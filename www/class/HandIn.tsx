// A student's answer as a link or a file, and a check of the copy that they have handed in.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Coursework, problem_of_link } from "../pkg/footwork.js";
import { saveFile } from "../share/download.ts";
import { LinkField } from "../share/LinkField.tsx";
import { FileButton } from "../ui/FilePicker.tsx";
import type { Brief } from "./brief.ts";
import type { Props } from "./Class.tsx";
import { answerLink } from "./handout.ts";

export function HandIn({ session, shell, brief }: Props & { brief: Brief }): JSX.Element {
  const { layout, values, status } = session;
  const link = useMemo(() => answerLink(session) ?? "", [brief, layout.answer, values, status.graph]);
  const [copy, setCopy] = useState("");
  const [unread, setUnread] = useState<string>();
  const fault = useMemo(() => (copy.trim() ? Coursework.fault_in_copy(copy, link) : undefined), [copy, link]);
  const tooLong = useMemo(() => (link.length > 100_000 ? problem_of_link(link) : undefined), [link]);
  const blank = (brief.written ?? []).filter((_, index) => !layout.answer?.written?.[index]?.trim()).length;
  const save = (): void =>
    saveFile(
      `${[brief.title ?? "answer", layout.answer?.student ?? []].flat().join(" - ")}.txt`,
      `${shell.url(link)}\n`,
    );
  const check = (text: string): void => {
    setCopy(text);
    setUnread(undefined);
  };
  return (
    <>
      <h3>Hand in this link</h3>
      {blank > 0 && <p role="alert">{blank === 1 ? "A question is" : `${blank} questions are`} still unanswered.</p>}
      {tooLong && <p role="alert">This answer could not be graded: {tooLong}.</p>}
      <LinkField label="Link to hand in" url={shell.url(link)} />
      <button type="button" onClick={save}>
        Save it as a file
      </button>
      <details class="form">
        <summary>Check what you handed in</summary>
        <textarea
          rows={2}
          aria-label="The link that you handed in"
          placeholder="Paste it back here"
          value={copy}
          onInput={(event) => check(event.currentTarget.value)}
        />
        <FileButton label="Open the file" accept=".txt" onRead={({ text }) => check(text)} onFault={setUnread} />
        {(unread || copy.trim()) && (
          <p role="status" class={unread || fault ? "verdict" : "verdict met"}>
            {unread ?? fault ?? "It is whole, and the same as the answer here."}
          </p>
        )}
      </details>
    </>
  );
}
