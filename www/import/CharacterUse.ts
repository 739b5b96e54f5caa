// The user's settings for a file's character. They are kept in the run while it uses the file, and in storage too.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";
import type { CharacterUse, FileRef } from "../pkg/footwork.js";
import { serves } from "./imported.ts";

/** For a browser that stores nothing. */
const thisVisit = new Map<string, string>();

const keyOf = (file: FileRef): string => `footwork.character.${file.hash}`;

export function isWorn(session: Session, file: FileRef): boolean {
  const { character } = session.imports.current;
  return character !== undefined && serves(file, character.file);
}

/** The run's own settings come first, so that the card shows what a link asked for. */
export function characterOf(session: Session, file: FileRef): CharacterUse {
  const { character, clips } = session.imports.current;
  if (character && isWorn(session, file)) return { ...character, file };
  const kept = keptFor(file);
  const clip = clips?.find((use) => serves(file, use.file));
  return { ...kept, file, corrections: (clip ? clip.corrections : kept?.corrections) ?? {} };
}

/** Applies the settings to every use of their file, or changes nothing and returns why not. */
export function settle(session: Session, wanted: CharacterUse, worn: boolean): string[] {
  const { imports } = session;
  const { file, corrections } = wanted;
  const other = isWorn(session, file) ? undefined : imports.current.character;
  const clips = imports.current.clips?.map((use) => (serves(file, use.file) ? { ...use, corrections } : use));
  const problems = worn || imports.isUsed(file) ? imports.set({ character: worn ? wanted : other, clips }) : [];
  if (problems.length > 0) return problems;
  thisVisit.set(keyOf(file), JSON.stringify(wanted));
  store(keyOf(file), JSON.stringify(wanted));
  session.emit("change");
  return [];
}

function keptFor(file: FileRef): CharacterUse | undefined {
  try {
    return JSON.parse(thisVisit.get(keyOf(file)) ?? stored(keyOf(file)) ?? "");
  } catch {
    return undefined;
  }
}
