import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { absolute, showAddress } from "../core/address.ts";
import type { Session } from "../core/session.ts";
import { Dialog } from "./Dialog.tsx";
import { fixed } from "./text.ts";

/** Holds the run still while it is open, so that the link ends on the moment on screen. */
export function Share({ session, onClose }: { session: Session; onClose: () => void }): JSX.Element {
  const [{ link, wasPlaying }] = useState(() => ({ link: session.link(), wasPlaying: session.playing }));
  useLayoutEffect(() => {
    session.attempt(() => session.pause());
    showAddress(link);
  }, [session, link]);
  const close = (): void => {
    if (wasPlaying) session.attempt(() => session.play());
    onClose();
  };
  return (
    <Dialog title="Share" onClose={close}>
      <h3>This run</h3>
      <p>
        Replays all {fixed(session.status.time, 1)} s exactly, with every key and slider move
        {wasPlaying ? "." : ", and opens paused on this tick."}
      </p>
      <LinkField label="Link to this run" fragment={link} copyAtOnce />
      {!session.crash && (
        <>
          <h3>Settings only</h3>
          <p>The scene and the sliders, in a short link that can be edited by hand.</p>
          <LinkField label="Link to these settings" fragment={session.settingsLink()} />
        </>
      )}
    </Dialog>
  );
}

interface FieldProps {
  label: string;
  fragment: string;
  copyAtOnce?: boolean;
}

export function LinkField({ label, fragment, copyAtOnce }: FieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const url = absolute(fragment);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(url);
      setCopied(url);
    } catch {
      // Pages served without HTTPS have no clipboard, so leave the link ready for the copy key.
      field.current?.focus();
    }
  };
  useLayoutEffect(() => {
    if (copyAtOnce) void copy();
  }, [copyAtOnce]);
  return (
    <div class="link-field">
      <input ref={field} readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
      <button type="button" aria-live="polite" onClick={copy} onBlur={() => setCopied(undefined)}>
        {copied === url ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
