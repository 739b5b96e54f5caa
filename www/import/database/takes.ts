// Which clips motion matching searches.

import type { Session } from "../../core/session.ts";
import { type ClipUse, recast_run } from "../../pkg/footwork.js";
import { characterOf } from "../CharacterUse.ts";
import type { ImportedFile } from "../imported.ts";
import { castAll } from "../takes/casting.ts";
import { work } from "../work.ts";
import { captureTakes } from "./capture.ts";

/** So many clips of this mean length in seconds are a capture session, and no pack of moves. */
const SESSION = { clips: 3, seconds: 20 };

export function areLongTakes(files: ImportedFile[]): boolean {
  const clips = files.flatMap((file) => file.clips);
  const seconds = clips.reduce((sum, clip) => sum + clip.seconds, 0);
  return clips.length >= SESSION.clips && seconds >= SESSION.seconds * clips.length;
}

/** Every clip of these files. One with none is listed once, so that it is named as left out. */
export function takesIn(session: Session, files: ImportedFile[]): ClipUse[] {
  return files.flatMap(({ file, clips }) => {
    const { corrections } = characterOf(session, file);
    return Array.from({ length: Math.max(1, clips.length) }, (_, clip) => ({
      file,
      clip,
      role: "database",
      corrections,
    }));
  });
}

const ADDING = "Add takes to the database";
/** Those that will have motion matching switched on once their takes are ready. Until then it would record ours. */
const awaited = new WeakSet<Session>();

/** Adds takes and switches motion matching on, as one step of undo, or else returns why not. */
export function addTakes(session: Session, uses: ClipUse[]): string[] {
  return session.workspace.change({ label: ADDING }, () => {
    const refused = castAll(session, uses, ADDING);
    if (refused.length > 0) return refused;
    if (session.imports.takes.waiting.length > 0) awaited.add(session);
    else session.set("matching.enabled", true);
    return [];
  });
}

/** Makes the takes that are waiting, and has the run use them. */
export async function buildDatabase(session: Session): Promise<void> {
  const { imports } = session;
  const isBuilt = await work(session, async (task) => {
    await captureTakes(task, (call) => session.use(call));
    return true;
  });
  if (!isBuilt) return;
  session.use(recast_run);
  imports.follow();
  if (awaited.delete(session) && imports.takes.reports.some(({ problem }) => !problem)) {
    const follows = "imports" in (session.workspace.history.last?.parts ?? {});
    session.workspace.change({ label: ADDING, follows }, () => session.set("matching.enabled", true));
  }
  const leftOut = imports.takes.reports.flatMap(({ name, problem }) => (problem ? `${name}: ${problem}` : []));
  if (leftOut.length > 0 && imports.problems.length === 0) imports.failures = [...imports.failures, ...leftOut];
  session.refresh("change");
}
