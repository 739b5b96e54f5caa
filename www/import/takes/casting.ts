// Which clip plays which role.

import type { Session } from "../../core/session.ts";
import { type ClipUse, type FileRef, roles } from "../../pkg/footwork.js";

export type Kind = "idle" | "cycle" | "start" | "stop" | "pivot" | "attack" | "additive";

export function kindOf(role: string): Kind {
  if (role === "idle" || role === "additive") return role;
  const [first = "", second] = role.split("_");
  if (second === "start" || second === "stop" || second === "pivot") return second;
  return ["walk", "jog", "run", "sprint"].includes(first) ? "cycle" : "attack";
}

const GROUPS: Record<Kind, string> = {
  idle: "Standing",
  cycle: "Cycles",
  start: "Starts",
  stop: "Stops",
  pivot: "Pivots",
  attack: "Attacks",
  additive: "On top",
};

export function roleGroups(): [title: string, roles: string[]][] {
  return Object.entries(GROUPS).map(([kind, title]) => [title, roles().filter((role) => kindOf(role) === kind)]);
}

/** The role that a clip's name suggests. */
export function guessRole(name: string): string {
  const said = (...words: string[]): string | undefined => words.find((word) => name.toLowerCase().includes(word));
  const [gait, change] = [said("sprint", "jog", "run", "walk"), said("pivot", "start", "stop")];
  if (change) return `${gait ?? "run"}_${change}`;
  if (gait) return gait;
  if (said("idle", "stand")) return "idle";
  return said("attack", "sword", "slash", "chop", "stab", "punch") ? "attack" : "additive";
}

export function sameFile(a: FileRef, b: FileRef): boolean {
  return a.hash && b.hash ? a.hash === b.hash : a.name === b.name;
}

export function clipName(session: Session, { file, clip = 0 }: { file: FileRef; clip?: number }): string {
  const clips = session.imports.files.find((facts) => sameFile(facts.file, file))?.clips ?? [];
  return clips.length > 1 ? clips[clip]?.name || `Clip ${clip}` : file.name;
}

/** A role has one clip, but any number of additives can play. */
function competes(a: ClipUse, b: ClipUse): boolean {
  return a.role === b.role && (a.role !== "additive" || (sameFile(a.file, b.file) && (a.clip ?? 0) === (b.clip ?? 0)));
}

/** As the run has it now, if this clip has this role there. */
export function castAs(session: Session, use: ClipUse): ClipUse | undefined {
  const isIt = (other: ClipUse): boolean => sameFile(other.file, use.file) && (other.clip ?? 0) === (use.clip ?? 0);
  return session.imports.current.clips?.find((other) => other.role === use.role && isIt(other));
}

function setClips(session: Session, clips: ClipUse[], label: string): string | undefined {
  return session.imports.set({ ...session.imports.current, clips }, label)[0];
}

/** Gives a clip its role, or returns why it cannot have it. */
export function cast(session: Session, use: ClipUse): string | undefined {
  const clips = session.imports.current.clips ?? [];
  const replaced = clips.map((other) => (competes(other, use) ? use : other));
  return setClips(session, replaced.includes(use) ? replaced : [...clips, use], `Change the ${use.role} clip`);
}

export function uncast(session: Session, use: ClipUse): string | undefined {
  const others = (session.imports.current.clips ?? []).filter((other) => !competes(other, use));
  return setClips(session, others, `Remove the ${use.role} clip`);
}
