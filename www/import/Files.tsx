// The Files tab, which is fetched when it is first opened.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";

let loaded: typeof import("./FileList.tsx") | undefined;

export function Files(props: { session: Session; shell: Shell }): JSX.Element | null {
  const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
  useEffect(() => {
    import("./FileList.tsx").then(
      (module) => {
        loaded = module;
        setState("loaded");
      },
      () => setState("failed"),
    );
  }, []);
  if (loaded) return <loaded.FileList {...props} />;
  return state === "failed" ? (
    <p class="files" role="alert">
      This tab could not be downloaded. Check the connection, and reload the page.
    </p>
  ) : null;
}
