// An embedded sandbox's project. The address is its host's, so the tab's session storage says which project is whose.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";

/** Opens the element's link, or after a reload the work that was done there from the same link. */
export async function followElement(session: Session, element: HTMLElement): Promise<void> {
  const { project } = session;
  const link = (): string => element.getAttribute("link") ?? "";
  const place = [...(element.getRootNode() as ParentNode).querySelectorAll(element.localName)].indexOf(element);
  const key = `footwork.element ${location.pathname} ${element.id || place}`;
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const [, id, from] = /^(\w+) (.*)$/s.exec(stored(key, "sessionStorage") ?? "") ?? [];

  await session.study.courses.fetchFor(link);
  const opened = link();
  project.isWanted = Boolean(id && from === opened && visit?.type !== "navigate" && (await project.open(id)));
  if (!project.isWanted) {
    store(key, null, "sessionStorage");
    session.attempt(() => session.workspace.unrecorded(() => session.visit(opened)));
  }
  const want = (): void => {
    project.isWanted = true;
  };
  for (const type of ["pointerdown", "keydown", "input", "drop"])
    element.addEventListener(type, want, { capture: true });
  const note = (): void => void (project.isStored && store(key, `${project.id} ${link()}`, "sessionStorage"));
  for (const topic of ["project", "edit"] as const) session.on(topic, note);
}
