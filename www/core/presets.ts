// Named sets of parameters: the course's, and the user's own, which are kept in the browser and in files.

import { problem_of_presets, problems_of, type Value } from "../pkg/footwork.js";
import type { Session } from "./session.ts";
import { store, stored } from "./storage.ts";

export interface Preset {
  name: string;
  help?: string;
  /** Only what differs from the defaults. */
  params: Partial<Record<string, Value>>;
}

export const LONGEST_NAME = 60;
const KEY = "footwork.presets";

export function settings(session: Session, preset: Preset): [string, Value][] {
  const defaults = Object.fromEntries(session.catalogue.parameters.map((spec) => [spec.id, spec.default]));
  return Object.entries({ ...defaults, ...preset.params }) as [string, Value][];
}

export function isApplied(session: Session, preset: Preset): boolean {
  return settings(session, preset).every(([id, value]) => Number(session.values.get(id)) === Number(value));
}

export function apply(session: Session, preset: Preset): void {
  session.report(session.setAll(settings(session, preset)));
}

export function fromSliders(session: Session, name: string): Preset {
  const changed = session.catalogue.parameters.filter((spec) => session.values.get(spec.id) !== spec.default);
  return { name, params: Object.fromEntries(changed.map(({ id }) => [id, session.values.get(id)])) };
}

export function writePresets(presets: Preset[], version: number): string {
  return `${JSON.stringify({ version, presets }, null, 2)}\n`;
}

/** The valid presets of a file, and what is wrong with the rest. Without a version, it is taken to be `version`. */
export function readPresets(text: string, version: number): { presets: Preset[]; problems: string[] } {
  const fault = problem_of_presets(text);
  if (fault) return { presets: [], problems: [fault] };
  const file: { version?: unknown; presets?: unknown } | null = JSON.parse(text.trim());
  if (!Array.isArray(file?.presets)) return { presets: [], problems: ['it has no list of "presets"'] };
  const check = (params: unknown): string[] =>
    problems_of(JSON.stringify({ version: file.version ?? version, params }));
  const problems = check({});
  if (problems.length > 0) return { presets: [], problems };

  const presets = file.presets.flatMap((entry: Partial<Preset> | null, index): Preset[] => {
    const name = typeof entry?.name === "string" ? entry.name.trim() : "";
    const isNamed = name.length > 0 && name.length <= LONGEST_NAME;
    const faults = isNamed ? check(entry?.params ?? null) : [`it needs a "name" of 1 to ${LONGEST_NAME} characters`];
    problems.push(...faults.map((fault) => `preset ${isNamed ? `“${name}”` : index + 1} was left out: ${fault}`));
    return faults.length > 0 ? [] : [{ name, params: entry?.params ?? {} }];
  });
  return { presets, problems };
}

/** The user's presets. Changes that the browser refuses to store are held for the visit. */
export class SavedPresets {
  /** By name; undefined for one that was deleted. */
  private readonly unstored = new Map<string, Preset | undefined>();
  private cache: { text?: string; presets: Preset[] } = { presets: [] };

  constructor(private readonly version: number) {}

  /** Read afresh each time, because another tab may have saved one. */
  list(): Preset[] {
    const text = stored(KEY);
    if (text !== this.cache.text) this.cache = { text, presets: text ? readPresets(text, this.version).presets : [] };
    const named = new Map([...this.cache.presets.map((preset) => [preset.name, preset] as const), ...this.unstored]);
    return [...named.values()].filter((preset) => preset !== undefined);
  }

  /** Replaces any of the same names. Returns why they were not stored, if they were not. */
  add(presets: Preset[]): string | undefined {
    for (const preset of presets) this.unstored.set(preset.name, preset);
    return this.keep();
  }

  delete(name: string): string | undefined {
    this.unstored.set(name, undefined);
    return this.keep();
  }

  private keep(): string | undefined {
    const refusal = store(KEY, writePresets(this.list(), this.version));
    if (!refusal) this.unstored.clear();
    return refusal && `${refusal}, so this change lasts only for this visit. Export your presets to keep them.`;
  }
}
