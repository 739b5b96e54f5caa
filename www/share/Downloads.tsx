import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Export } from "../export/Export.tsx";
import { useSaving } from "../export/Saving.tsx";
import { saveSignals } from "../export/save.ts";
import { recordVideo, savePicture, savePlots } from "./pictures.ts";

interface Props {
  session: Session;
  shell: Shell;
  /** A video is recorded with the dialog out of the way. */
  onRecording: () => void;
}

export function Downloads({ session, shell, onRecording }: Props): JSX.Element {
  const { button, report } = useSaving();
  const record = (): void => {
    recordVideo(shell);
    onRecording();
  };
  return (
    <>
      <div class="buttons">
        {button("Signals (CSV)", (watcher) => saveSignals(session, false, watcher))}
        {session.status.twin && button("Twin's signals (CSV)", (watcher) => saveSignals(session, true, watcher))}
        {button("Plots (PNG)", () => savePlots(shell))}
        {button("Picture (PNG)", () => savePicture(shell))}
        {!shell.stopVideo && button("Record video", record)}
      </div>
      {report}
      <Export session={session} />
    </>
  );
}
