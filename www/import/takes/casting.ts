// Which clip plays which role.

import type { Session } from "../../core/session.ts";
import { type ClipUse, type FileRef, propose_roles, type RoleKind, roles } from "../../pkg/footwork.js";
import { characterOf } from "../CharacterUse.ts";
import { pilesUp } from "../own.ts";

export function kindOf(role: string): RoleKind {
  return roles().find(({ name }) => name === role)?.kind ?? "poses";
}

export function roleGroups(): [title: string, roles: string[]][] {
  const groups = new Map<string, string[]>();
  for (const { name, group } of roles()) groups.set(group, [...(groups.get(group) ?? []), name]);
  return [...groups];
}

/** A clip for each role that the files' names and motion suggest. */
export function propose(session: Session, files: FileRef[]): ClipUse[] {
  const corrected = files.map((file) => [file, characterOf(session, file).corrections ?? {}]);
  return JSON.parse(session.use((core) => propose_roles(core, JSON.stringify(corrected))));
}

export function sameFile(a: FileRef, b: FileRef): boolean {
  return a.hash && b.hash ? a.hash === b.hash : a.name === b.name;
}

export function clipName(session: Session, { file, clip = 0 }: { file: FileRef; clip?: number }): string {
  const clips = session.imports.files.find((facts) => sameFile(facts.file, file))?.clips ?? [];
  return clips.length > 1 ? clips[clip]?.name || `Clip ${clip}` : file.name;
}

function competes(a: ClipUse, b: ClipUse): boolean {
  return a.role === b.role && (!pilesUp(a) || (sameFile(a.file, b.file) && (a.clip ?? 0) === (b.clip ?? 0)));
}

/** As the run has it now, if this clip has this role there. */
export function castAs(session: Session, use: ClipUse): ClipUse | undefined {
  const isIt = (other: ClipUse): boolean => sameFile(other.file, use.file) && (other.clip ?? 0) === (use.clip ?? 0);
  return session.imports.current.clips?.find((other) => other.role === use.role && isIt(other));
}

function setClips(session: Session, clips: ClipUse[], label: string): string[] {
  return session.imports.set({ ...session.imports.current, clips }, label);
}

/** Gives each clip its role in one step, or changes nothing and returns why some cannot have theirs. */
export function castAll(session: Session, uses: ClipUse[], label: string): string[] {
  const replace = (clips: ClipUse[], use: ClipUse): ClipUse[] => {
    const replaced = clips.map((other) => (competes(other, use) ? use : other));
    return replaced.includes(use) ? replaced : [...clips, use];
  };
  return setClips(session, uses.reduce(replace, session.imports.current.clips ?? []), label);
}

export function cast(session: Session, use: ClipUse): string | undefined {
  return castAll(session, [use], `Change the ${use.role} clip`)[0];
}

export function uncast(session: Session, use: ClipUse): string | undefined {
  const others = (session.imports.current.clips ?? []).filter((other) => !competes(other, use));
  return setClips(session, others, `Remove the ${use.role} clip`)[0];
}
