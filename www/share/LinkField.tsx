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
  const [outcome, setOutcome] = useState<{ url: string; isCopied: boolean }>();
  const [coded, setCoded] = useState(false);
  const copy = async (): Promise<void> => {
    if (field.current) setOutcome({ url, isCopied: await copyOrSelect(field.current) });
  };
  const isCopied = outcome?.url === url ? outcome.isCopied : undefined;
  const forget = (): void => setOutcome(undefined);
  useLayoutEffect(() => {
    // A dialog opens after its contents are laid out, and until then nothing in it can be selected.
    if (copyAtOnce) queueMicrotask(copy);
  }, [copyAtOnce]);
  return (
    <>
      <div class="link-field">
        <input ref={field} readOnly aria-label={label} value={url} onFocus={(event) => event.currentTarget.select()} />
        <button type="button" aria-live="polite" onClick={copy} onBlur={forget}>
          {isCopied ? "Copied" : "Copy"}
        </button>
        <button type="button" aria-expanded={coded} onClick={() => setCoded(!coded)}>
          QR code
        </button>
      </div>
      {isCopied === false && <p role="status">The link is selected. Copy it with the keyboard or its menu.</p>}
      {coded && <QrCode url={url} />}
    </>
  );
}

/** Returns whether the field's text was copied. If not, it is left selected. */
async function copyOrSelect(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no `clipboard`, and a frame may be refused it. The older command works in both.
    const { activeElement } = field.getRootNode() as Document | ShadowRoot;
    field.focus();
    field.select();
    const isCopied = document.execCommand("copy");
    if (isCopied && activeElement instanceof HTMLElement) activeElement.focus();
    return isCopied;
  }
}
