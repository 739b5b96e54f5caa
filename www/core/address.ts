// Keeps the address and the session in step, in both directions.
//
// The address is a link that anyone can open. Beside it, the tab's history entry names the project, which a reload opens.

import { answerLink, handoutOf } from "../class/handout.ts";
import { newId } from "../workspace/project.ts";
import type { Session } from "./session.ts";
import { store, stored } from "./storage.ts";

/** Safari refuses more than about three address changes a second. */
const PAUSE_MS = 350;
/** A recording with more entries than this is slow to write, and is left to Share. */
const MOST_CUES = 5000;
/** Whether an edit is waiting for that pause to end. */
let stale = false;
/** A browser drops the history's state if the address changes while a reload is on its way, so the tab keeps a copy. */
const LAST_ENTRY = "footwork.entry";

interface Entry {
  project: string;
  entry: string;
}

/** Shows a link in the address bar without opening it. */
export function showAddress(fragment: string, entry: Entry | null = history.state): void {
  stale = false;
  replaceEntry(entry, new URL(fragment, location.href));
}

function replaceEntry(entry: Entry | null, url?: URL): void {
  history.replaceState(entry, "", url);
  store(LAST_ENTRY, entry && `${entry.project} ${entry.entry}`, "sessionStorage");
}

/** The entry that the page has been opened on. */
function openedEntry(): Entry | null {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const [project, entry = ""] = stored(LAST_ENTRY, "sessionStorage")?.split(" ") ?? [];
  return history.state ?? (navigation?.type === "reload" && project ? { project, entry } : null);
}

/** Students hand in what the address bar holds. A lesson or the demonstration brings its own input. */
function addressOf(session: Session): string {
  const { kind, layout, status } = session;
  const isRecording = kind === "recording" && !layout.lesson && status.cues <= MOST_CUES;
  return answerLink(session) ?? (isRecording ? session.wholeLink() : session.settingsLink());
}

export async function followAddress(session: Session): Promise<void> {
  const { project, study } = session;
  let resting: ReturnType<typeof setTimeout> | undefined;
  let isReading = false;
  let answering = { handout: handoutOf(session), link: "" };

  // Where the project cannot be stored, the address is the newer of the two.
  const entry = (): Entry | null =>
    project.isStored && !project.refusal ? { project: project.id, entry: project.entry } : null;
  const stamp = (): void => replaceEntry(entry());
  const write = (): void => {
    stale = resting !== undefined;
    if (stale || session.crash) return;
    showAddress(addressOf(session), entry());
    resting = setTimeout(() => {
      resting = undefined;
      if (stale) write();
    }, PAUSE_MS);
  };
  const follow = (): void => {
    const left = answering;
    answering = { handout: handoutOf(session), link: answerLink(session) ?? "" };
    if (isReading) return;
    // Back then returns to the answer.
    if (left.link && left.handout !== answering.handout) {
      showAddress(left.link);
      project.entry = newId();
      history.pushState(entry(), "");
    }
    write();
  };
  const read = (): void => {
    [stale, isReading, project.entry] = [false, true, newId()];
    session.attempt(() => {
      session.visit(location.hash);
      follow();
    });
    isReading = false;
    stamp();
    void project.save();
  };

  const last = openedEntry();
  await study.courses.fetchFor(() => location.hash);
  const isBack = typeof last?.project === "string" && (await project.open(last.project));
  if (!isBack) session.workspace.unrecorded(read);
  else if (last.entry !== project.entry) read();
  else follow();
  // An address with nothing in it wears what the last visit wore.
  if (!isBack && location.hash.length <= 1) session.imports.takeUpOwn();

  session.on("edit", follow);
  session.on("project", stamp);
  // Going to the address that is already shown clears its entry.
  addEventListener("popstate", () => setTimeout(() => history.state ?? stamp()));
  const arrive = (url: string): void => {
    // A waiting edit may have overwritten the new address by now.
    if (location.href !== url || session.crash) showAddress(url, null);
    if (session.crash) location.reload();
    else read();
  };
  addEventListener("hashchange", ({ newURL }) => study.courses.whenWhole(() => arrive(newURL)));
}
