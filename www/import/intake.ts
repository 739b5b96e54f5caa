// What happens to dropped files: they are sorted, read, shelved, stored and put to use.

import { messageOf, type Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { ImportedFile } from "./imported.ts";
import { Refusal } from "./jobs.ts";
import { folderOf, gather, nameOf, type Part } from "./pile.ts";
import { type Sorted, sort } from "./sort.ts";
import { forget, type Kept, keep } from "./store.ts";
import { type Task, work } from "./work.ts";

type Arrival = [ImportedFile, Uint8Array];

/** The last drop that lacked a side file, which the user may now bring by itself. */
let incomplete: Part[] = [];

export async function take(session: Session, shell: Shell, dropped: (File | FileSystemEntry)[]): Promise<void> {
  const { imports } = session;
  await imports.restored;
  imports.fail([]);
  const read = await work(session, async (task) => readAll(task, await unpack(task, await gather(dropped))));
  if (!read) return;
  const { arrivals, failures, run, lacking } = read;
  incomplete = lacking;
  // A run is opened whole or not at all.
  if (run && failures.length > 0) return imports.fail(failures);
  if (run) {
    try {
      session.open(run.text);
    } catch (error) {
      return imports.fail([`${run.name}: ${messageOf(error)}`]);
    }
  }

  const files = arrivals.map(([file]) => file);
  const wereWanted = Boolean(run) || files.some(({ file }) => imports.isUsed(file));
  imports.add(arrivals);
  if (!wereWanted && files.length > 0) show(session, shell, files);
  for (const added of files) added.unstored = await keep(added.file, added.parts);
  const unstored = files.find((added) => added.unstored)?.unstored;
  if (unstored) shell.update({ notice: `${unstored}, so your files last only for this visit. A bundle keeps them.` });
  imports.fail(failures);
}

/** Puts the contents of each zip in its place. */
async function unpack(task: Task, pile: Part[]): Promise<Part[]> {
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

interface Read extends Pick<Sorted, "run"> {
  arrivals: Arrival[];
  failures: string[];
  /** The whole pile, if something in it lacks a side file. */
  lacking: Part[];
}

async function readAll(task: Task, dropped: Part[]): Promise<Read> {
  const alone = await sort(dropped);
  const completes = alone.onlySideFiles && incomplete.length > 0;
  const pile = completes ? [...dropped, ...incomplete] : dropped;
  const { models, run } = completes ? await sort(pile) : alone;
  const read: Read = { run, arrivals: [], failures: [], lacking: [] };
  if (models.length === 0 && !run) read.failures.push("There is no GLB, glTF, VRM, BVH or scenario file in that.");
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

/** Wears the first humanoid that has a mesh. Failing that, a model is shown in the clip browser. */
function show(session: Session, shell: Shell, files: ImportedFile[]): void {
  const { imports } = session;
  const models = files.filter(({ triangles }) => triangles > 0);
  const wear = ({ file }: ImportedFile): boolean =>
    imports.set({ ...imports.current, character: { file, corrections: {} } }).length === 0;
  const unworn = models.some(wear) ? undefined : models[0];
  shell.update({ tab: "Files", browsing: unworn && { file: unworn.file } });
}

/** Brings back the files of earlier visits, beginning with those that the address needs. */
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
          if (error instanceof Refusal) await forget(file);
        }
      }
      imports.add(arrivals);
    }
    if (!task.worker.stopped) imports.fail(failures);
  });
}
