// What happens to dropped files: they are sorted, read, stored and put to use.

import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { CourseFiles } from "../course/course.ts";
import { readPresets } from "../parameters/preset-list.ts";
import { messageOf } from "../ui/text.ts";
import { openProject } from "../workspace/transfer.ts";
import { characterOf } from "./CharacterUse.ts";
import { courseIn } from "./course-files.ts";
import { addTakes, areLongTakes, takesIn } from "./database/takes.ts";
import type { ImportedFile } from "./imported.ts";
import { Refusal } from "./jobs.ts";
import { folderOf, gather, nameOf, type Part } from "./pile.ts";
import { type Sorted, sort } from "./sort.ts";
import { forget, type Kept } from "./store.ts";
import { type Task, work } from "./work.ts";

type Arrival = [ImportedFile, Uint8Array];

/** The last drop that lacked a side file, which the user may now bring by itself. */
let incomplete: Part[] = [];

export async function take(session: Session, shell: Shell, dropped: (File | FileSystemEntry)[]): Promise<void> {
  const { imports } = session;
  await Promise.all([imports.restored, session.study.courses.fetchAll()]);
  imports.fail([]);
  const read = await work(session, async (task) => {
    const pile = await unpack(task, await gather(dropped));
    return (await courseIn(pile, task.worker)) ?? readAll(task, pile);
  });
  if (!read) return;
  if ("listing" in read) return takeCourse(session, shell, read);
  const { arrivals, failures, run, project, presets, lacking } = read;
  incomplete = lacking;
  // A run is opened whole or not at all.
  const whole = project ?? run;
  if (whole && failures.length > 0) return imports.fail(failures);
  const files = arrivals.map(([file]) => file);
  let storing: Promise<string | undefined>[] = [];
  try {
    if (project) openProject(session, project.text);
    const label = `Import ${(whole ?? files[0]?.file ?? presets[0])?.name}`;
    session.workspace.change({ label }, () => {
      if (run && !project) session.open(run.text);
      const wereWanted = Boolean(whole) || files.some(({ file }) => imports.isUsed(file));
      storing = files.map(({ file, parts }) => imports.assets.add(file, parts));
      imports.add(arrivals);
      if (!wereWanted && files.length > 0) failures.push(...show(session, shell, files));
      for (const { name, text } of presets) failures.push(...takePresets(session, shell, name, text));
    });
  } catch (error) {
    return imports.fail([whole ? `${whole.name}: ${messageOf(error)}` : messageOf(error)]);
  }
  for (const [index, added] of files.entries()) added.unstored = await storing[index];
  const unstored = files.find((added) => added.unstored)?.unstored;
  if (unstored) shell.update({ notice: `${unstored}, so your files last only for this visit. A bundle keeps them.` });
  imports.fail(failures);
}

function takeCourse({ study, imports }: Session, shell: Shell, files: CourseFiles): void {
  const { lessons, homework, problems } = study.courses.read(files);
  if (lessons.length + homework.length > 0) {
    shell.teach(undefined);
    study.courses.take(files);
  } else imports.fail(["The course has no lesson that opens.", ...problems]);
}

/** Shows them in the list of presets, and returns what was left out. */
function takePresets(session: Session, shell: Shell, name: string, text: string): string[] {
  const { presets, problems } = readPresets(text, session.catalogue.version);
  session.presets.merge(presets);
  if (presets.length > 0 && problems.length === 0) shell.update({ dialog: "presets" });
  return problems.map((problem) => `${name}: ${problem}`);
}

/** Puts the contents of each zip in its place. */
export async function unpack(task: Task, pile: Part[]): Promise<Part[]> {
  const unpacked: Part[] = [];
  for (const part of pile) {
    const isZip = !folderOf(part.path) && /^PK[^ -~]{2}/.test(await part.blob.slice(0, 4).text());
    if (!isZip) unpacked.push(part);
    else {
      task.step(`Unpacking ${part.path}`);
      const inside = await task.worker.run("unzip", part.blob).catch((error) => {
        throw new Error(`${part.path}: ${messageOf(error)}`);
      });
      unpacked.push(...inside.map(({ path, blob }) => ({ path: `${part.path}/${path}`, blob })));
    }
  }
  return unpacked;
}

interface Read extends Pick<Sorted, "run" | "project" | "presets"> {
  arrivals: Arrival[];
  failures: string[];
  /** The whole pile, if something in it lacks a side file. */
  lacking: Part[];
}

async function readAll(task: Task, dropped: Part[]): Promise<Read> {
  const alone = await sort(dropped);
  const completes = alone.onlySideFiles && incomplete.length > 0;
  const pile = completes ? [...dropped, ...incomplete] : dropped;
  const { models, run, project, presets } = completes ? await sort(pile) : alone;
  const read: Read = { run, project, presets, arrivals: [], failures: [], lacking: [] };
  if (models.length + presets.length === 0 && !run && !project) {
    read.failures.push("There is no GLB, glTF, VRM, FBX, BVH, scenario, course or presets file in that.");
  }
  for (const [index, part] of models.entries()) {
    task.step(`Reading ${nameOf(part.path)}`, index, models.length);
    try {
      read.arrivals.push(await task.worker.run("read", { part, pile }));
    } catch (error) {
      read.failures.push(`${nameOf(part.path)}: ${messageOf(error)}`);
    }
  }
  const remarks = [...read.failures, ...read.arrivals.flatMap(([file]) => file.notices)];
  return { ...read, lacking: remarks.some((remark) => remark.includes("it is missing")) ? pile : [] };
}

/**
 * Wears the first humanoid that has a mesh. Failing that, a model is shown in the clip browser. Many clips are a pack,
 * unless they are takes for motion matching. Returns what was refused.
 */
function show(session: Session, shell: Shell, files: ImportedFile[]): string[] {
  const { imports } = session;
  const models = files.filter(({ triangles }) => triangles > 0);
  const animated = files.filter(({ clips }) => clips.length > 0);
  // A lone character's own clip is seldom meant as a database.
  const isCharacter = files.length === 1 && models.length === 1;
  if (areLongTakes(files) || (session.values.get("matching.enabled") && animated.length > 0 && !isCharacter)) {
    shell.update({ tab: "Files" });
    return addTakes(session, takesIn(session, files));
  }
  const wear = ({ file }: ImportedFile): boolean =>
    imports.set({ ...imports.current, character: characterOf(session, file) }).length === 0;
  const unworn = models.some(wear) ? undefined : models[0];
  const isPack = !unworn && animated.flatMap(({ clips }) => clips).length > 1;
  const pack = isPack ? animated.map(({ file }) => file) : undefined;
  shell.update({ tab: "Files", browsing: unworn && { file: unworn.file }, pack });
  return [];
}

/** Opens stored files, beginning with those that the run needs. */
export async function restore(session: Session, kept: Kept[]): Promise<void> {
  const { imports } = session;
  const failures: string[] = [];
  await work(session, async (task) => {
    const isUsed = ({ file }: Kept): boolean => imports.isUsed(file);
    let done = 0;
    for (const group of [kept.filter(isUsed), kept.filter((each) => !isUsed(each))]) {
      const arrivals: Arrival[] = [];
      for (const { file, parts } of group) {
        task.step(`Opening ${file.name}`, done++, kept.length);
        try {
          arrivals.push(await task.worker.run("read", { part: parts[0] as Part, pile: parts }));
        } catch (error) {
          failures.push(`${file.name}, from an earlier visit: ${messageOf(error)}`);
          // It is in no list, so the user could not remove it.
          if (error instanceof Refusal) {
            imports.assets.discard(file);
            await forget(file);
          }
        }
      }
      // An undo may have taken one out of the list again meanwhile.
      imports.add(arrivals.filter(([{ file }]) => imports.assets.listed.some((kept) => kept.file.hash === file.hash)));
    }
    if (!task.worker.stopped) imports.fail(failures);
  });
}
