import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { showAddress } from "../core/address.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { fixed } from "../ui/text.ts";
import { Assignment, type Task } from "./Assignment.tsx";
import { Downloads } from "./Downloads.tsx";
import { LinkField } from "./LinkField.tsx";

/** Holds the run still while it is open, so that the link ends on the moment on screen. */
export function Share({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const [wasPlaying] = useState(session.playing);
  const [task, setTask] = useState<Task>({ question: session.layout.question, locked: session.layout.locked });
  const link = useMemo(
    () => session.link(wasPlaying ? { ...task, paused: undefined } : task),
    [session, task, wasPlaying],
  );
  useLayoutEffect(() => {
    session.attempt(() => session.pause());
    if (!shell.embedded) showAddress(link);
  }, [session, shell]);
  const close = (): void => {
    if (wasPlaying) session.attempt(() => session.play());
    shell.update({ dialog: undefined });
  };
  return (
    <Dialog title="Share" onClose={close}>
      <h3>This run</h3>
      <p>
        Replays all {fixed(session.status.time, 1)} s exactly, with every key and slider move
        {wasPlaying ? "." : ", and opens paused on this tick."}
      </p>
      <LinkField label="Link to this run" url={shell.url(link)} copyAtOnce />
      {!session.crash && (
        <>
          <h3>Settings only</h3>
          <p>The scene and the sliders, in a short link that can be edited by hand.</p>
          <LinkField label="Link to these settings" url={shell.url(session.settingsLink(task))} />
          <Assignment parameters={session.catalogue.parameters} task={task} onChange={setTask} />
          <h3>Save as a file</h3>
          <Downloads session={session} shell={shell} onRecording={close} />
        </>
      )}
    </Dialog>
  );
}
