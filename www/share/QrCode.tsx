import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { later } from "../ui/later.tsx";

/** Bytes in the largest QR code, at the lowest error correction. */
const CAPACITY = 2953;
/** Beyond this many, a phone has to come close. */
const COMFORTABLE = 700;

/** Host names, as `URL` writes them, that mean "this device" to whichever device reads them. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const useLibrary = later(() => import("uqr"));

export function QrCode({ url }: { url: string }): JSX.Element {
  const library = useLibrary();
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => picture.current?.scrollIntoView({ block: "nearest" }), [library]);

  if (url.length > CAPACITY) {
    return (
      <p role="alert">
        This link is too long for a QR code: it has {url.length} characters, and a code holds {CAPACITY}. Share a
        shorter run, or the settings alone.
      </p>
    );
  }
  if (library === "missing") return <p role="alert">The QR code could not be loaded. Reload the page and try again.</p>;
  if (!library) return <p role="status">Drawing the QR code…</p>;
  const { size, data } = library.encode(url, { ecc: "L", boostEcc: true, border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const { hostname } = new URL(url);
  return (
    <div ref={picture}>
      {LOOPBACK.test(hostname) && (
        <p role="alert">
          Phones cannot open this link: {hostname} is an address on this computer alone. Put the site on a host that
          they can reach, and share from there.
        </p>
      )}
      <svg class="qr" role="img" aria-label="QR code" viewBox={`0 0 ${size} ${size}`}>
        <path d={squares.join("")} />
      </svg>
      {url.length > COMFORTABLE && <p>This code is dense. A shorter link scans from further away.</p>}
    </div>
  );
}
