import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { QrCode } from "./QrCode.tsx";

interface Props {
  label: string;
  url: string;
  copyAtOnce?: boolean;
}

export function LinkField({ label, url, copyAtOnce }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  const [coded, setCoded] = useState(false);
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
    <>
      <div class="link-field">
        <input ref={field} readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" aria-live="polite" onClick={copy} onBlur={() => setCopied(undefined)}>
          {copied === url ? "Copied" : "Copy"}
        </button>
        <button type="button" aria-expanded={coded} onClick={() => setCoded(!coded)}>
          QR code
        </button>
      </div>
      {coded && <QrCode url={url} />}
    </>
  );
}
