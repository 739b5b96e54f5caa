// Saves the run and the files that it uses as one zip.

import type { Session } from "../core/session.ts";
import { type FileRef, problem_of_link, recording_file } from "../pkg/footwork.js";
import { download } from "../share/download.ts";
import type { ImportedFile } from "./imported.ts";
import { serves } from "./own.ts";
import type { Part } from "./pile.ts";
import { MODEL } from "./sort.ts";
import { work } from "./work.ts";

export async function saveBundle(session: Session): Promise<void> {
  const { imports } = session;
  const [lacking] = imports.missing;
  if (lacking) imports.fail([`The bundle needs ${lacking.name}, which is not here.`]);
  else await saveZip(session, "footwork.zip", imports.needed, []);
}

/** The run with these of the user's files, and any other entries. */
export async function saveZip(session: Session, name: string, wanted: FileRef[], others: Part[]): Promise<void> {
  const { imports } = session;
  imports.fail([]);
  const zip = await work(session, (task) => {
    task.step(`Packing ${name}`);
    const files = imports.files.filter(({ file }) => wanted.some((each) => serves(file, each)));
    return task.worker.run("zip", [runOf(session), ...others, ...files.flatMap(entriesOf)]);
  });
  if (zip) download(name, zip);
}

/** A link keeps the view too, but only a scenario can hold the longest recordings. */
function runOf(session: Session): Part {
  const link = session.wholeLink();
  if (!problem_of_link(link)) return { path: "link.txt", blob: new Blob([link]) };
  return { path: "scenario.json", blob: new Blob([session.use(recording_file)]) };
}

/** In a folder of its own, since two models may have side files of the same name. */
function entriesOf({ file, format, parts }: ImportedFile): Part[] {
  // A zip's models are known by their endings, and no path in one may have these marks.
  const ending = MODEL.test(file.name) ? "" : ["BVH", "FBX"].includes(format) ? `.${format.toLowerCase()}` : ".glb";
  const name = file.name.replace(/[:\\]/g, "_") + ending;
  return parts.map(({ path, blob }, index) => ({ path: `${file.hash}/${index === 0 ? name : path}`, blob }));
}
