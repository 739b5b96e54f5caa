// The user's files in IndexedDB, as they came. They are read again on each visit, so no release outdates them.

import { Database } from "../core/database.ts";
import type { FileRef } from "../pkg/footwork.js";
import type { Part } from "./pile.ts";

const TABLE = "files";
const database = new Database("footwork", { [TABLE]: "file.hash" });

export interface Kept {
  file: FileRef;
  parts: Part[];
  /** Milliseconds since 1970. A removed file is in no list, but stays for undo and for the projects that use it. */
  added: number;
  removed?: number;
}

/** The earliest first. A blocked store has none, and says so when a file is next put in it. */
export async function keptFiles(): Promise<Kept[]> {
  const kept = await database.read<Kept>(TABLE).catch(() => []);
  return kept.sort((a, b) => a.added - b.added);
}

/** Returns why the file was not stored, if it was not, as the start of a sentence. */
export function keep(kept: Kept): Promise<string | undefined> {
  return database.write((table) => table(TABLE).put(kept));
}

export async function forget(file: FileRef): Promise<void> {
  await database.write((table) => table(TABLE).delete(file.hash ?? ""));
}
