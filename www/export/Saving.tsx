import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../ui/text.ts";
import type { Watcher } from "./save.ts";

interface Saving {
  button: (label: string, save: (watcher: Watcher) => unknown) => JSX.Element;
  /** The progress of a save, or why it failed. */
  report: JSX.Element;
}

/** Buttons that each save a file, one at a time. Closing what holds them cancels it. */
export function useSaving(): Saving {
  const [progress, setProgress] = useState<number>();
  const [problem, setProblem] = useState<string>();
  const job = useRef<AbortController>(undefined);
  useEffect(() => () => job.current?.abort(), []);

  const run = async (save: (watcher: Watcher) => unknown): Promise<void> => {
    job.current = new AbortController();
    const { signal } = job.current;
    setProblem(undefined);
    setProgress(0);
    try {
      await save({ signal, onProgress: setProgress });
    } catch (error) {
      if (!signal.aborted) setProblem(`Nothing was saved: ${messageOf(error)}.`);
    }
    setProgress(undefined);
  };
  const busy = progress !== undefined;
  return {
    button: (label, save) => (
      <button type="button" aria-disabled={busy} onClick={() => busy || run(save)}>
        {label}
      </button>
    ),
    report: (
      <>
        {busy && (
          <div class="buttons">
            <progress aria-label="Export" value={progress} />
            <button type="button" onClick={() => job.current?.abort()}>
              Cancel
            </button>
          </div>
        )}
        {problem && <p role="alert">{problem}</p>}
      </>
    ),
  };
}
