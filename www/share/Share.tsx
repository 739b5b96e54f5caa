import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { answerLink } from "../class/handout.ts";
import { showAddress } from "../core/address.ts";
import { UNMARKED } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { is_view, problem_of_link, recording_file } from "../pkg/footwork.js";
import { Dialog } from "../ui/Dialog.tsx";
import { fixed } from "../ui/text.ts";
import type { Note } from "../workspace/workspace.ts";
import { Assignment, type Task } from "./Assignment.tsx";
import { Downloads } from "./Downloads.tsx";
import { saveFile } from "./download.ts";
import { LinkField } from "./LinkField.tsx";

/** The question and locks that the user has given to links, and those of the view that they stand in for. */
const ADDED: Note<{ task: Task; over: string }> = { name: "shared task", accepts: ({ task }) => is_view(task) };

/** Holds the run still while it is open, so that the link is of the run on screen. */
export function Share({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const [wasPlaying] = useState(session.playing);
  const { workspace, layout } = session;
  const over = JSON.stringify([layout.question, layout.locked]);
  const added = session.crash ? undefined : workspace.get(ADDED);
  const task = useMemo(
    () => (added?.over === over ? added.task : { question: layout.question, locked: layout.locked }),
    [added, over],
  );
  const setTask = (task: Task): void =>
    workspace.change({ label: "Change what links ask", gesture: ADDED.name }, () =>
      workspace.set(ADDED, { task, over }),
    );
  const link = useMemo(
    () => session.wholeLink(wasPlaying ? { ...task, paused: undefined } : task),
    [session, task, wasPlaying],
  );
  const [seconds] = useState(() =>
    session.crash ? session.status.time : session.use((core) => core.timeline_seconds()),
  );
  const [answer] = useState(() => answerLink(session));
  const [tooLong] = useState(() => (session.crash ? undefined : problem_of_link(shell.url(link))));
  const saveScenario = (): void => saveFile("footwork-run.json", session.use(recording_file));
  useLayoutEffect(() => {
    session.attempt(() => session.pause());
    if (!shell.embedded && !tooLong) showAddress(answer ?? link);
  }, [session, shell]);
  const close = (): void => {
    if (wasPlaying) session.attempt(() => session.play());
    shell.update({ dialog: undefined });
  };
  /** A paused run plays on for its video, or again if it has ended. */
  const film = (): void => {
    const { ends, time, span } = session.status;
    session.attempt(() => (ends && time >= span[1] && !wasPlaying ? session.restart() : session.play()));
    shell.update({ dialog: undefined });
  };
  return (
    <Dialog title="Share" onClose={close}>
      {answer && (
        <>
          <h3>Your answer</h3>
          <p>The assignment's own run with your work in it. This is the link to hand in.</p>
          <LinkField label="Link to hand in" url={shell.url(answer)} copyAtOnce />
        </>
      )}
      <h3>This run</h3>
      {tooLong ? (
        <>
          <p role="alert">
            This run is too long for a link: {tooLong}. Its file replays it too: drop that on the page, or give it to
            the command line.
          </p>
          <div class="buttons">
            <button type="button" class="primary" onClick={saveScenario}>
              Save the run as a file
            </button>
          </div>
        </>
      ) : (
        <>
          <p>
            Replays all {fixed(seconds, 1)} s exactly, with every key and slider move
            {wasPlaying ? "." : ", and opens paused on this tick."}
          </p>
          <LinkField label="Link to this run" url={shell.url(link)} copyAtOnce={!answer} />
        </>
      )}
      {!session.crash && (
        <>
          <h3>Settings only</h3>
          <p>The scene, the sliders and the camera, in a short link that can be edited by hand.</p>
          <LinkField label="Link to these settings" url={shell.url(session.settingsLink({ ...task, ...UNMARKED }))} />
          {!answer && <Assignment parameters={session.catalogue.parameters} task={task} onChange={setTask} />}
          <h3>Save as a file</h3>
          <Downloads session={session} shell={shell} onRecording={film} />
        </>
      )}
    </Dialog>
  );
}
