// The Files tab, which is fetched when it is first opened.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { later, MissingTab } from "../ui/later.tsx";

const useTab = later(() => import("./FileList.tsx"));

export function Files(props: { session: Session; shell: Shell }): JSX.Element | null {
  const tab = useTab();
  if (tab === "missing") return <MissingTab />;
  return tab ? <tab.FileList {...props} /> : null;
}
