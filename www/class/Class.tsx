// The Class tab, which is fetched when it is first opened.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";

export interface Props {
  session: Session;
  shell: Shell;
}

let loaded: typeof import("./Sections.tsx") | undefined;

export function Class(props: Props): JSX.Element | null {
  const [state, setState] = useState<"loading" | "loaded" | "failed">("loading");
  useEffect(() => {
    import("./Sections.tsx").then(
      (module) => {
        loaded = module;
        setState("loaded");
      },
      () => setState("failed"),
    );
  }, []);
  if (loaded && !props.session.crash) return <loaded.Sections {...props} />;
  return state === "failed" ? (
    <p class="empty" role="alert">
      This tab could not be downloaded. Check the connection, and reload the page.
    </p>
  ) : null;
}
