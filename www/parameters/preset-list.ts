// Named sets of parameters: the course's, and the user's own, which are kept in the browser and in files.

import type { Session } from "../core/session.ts";
import { store, stored } from "../core/storage.ts";
import { problem_of_presets, problems_of, type Value } from "../pkg/footwork.js";
import type { Holder } from "../workspace/workspace.ts";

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
  session.report(session.setAll(settings(session, preset), `Choose the preset “${preset.name}”`));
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

/** The user's presets, which all projects share. Each is a part of the workspace. */
export class SavedPresets implements Holder {
  readonly prefix = "preset ";
  /** Why the last change was not stored, if it was not. */
  refusal: string | undefined;
  /** What the browser refused to store, by name; undefined for one that was deleted. */
  private readonly unstored = new Map<string, Preset | undefined>();
  private cache: { text?: string; presets: Preset[] } = { presets: [] };

  constructor(private readonly session: Session) {}

  /** By name. Read afresh each time, because another tab may have saved one. */
  list(): Preset[] {
    const [text, { version }] = [stored(KEY), this.session.catalogue];
    if (text !== this.cache.text) this.cache = { text, presets: text ? readPresets(text, version).presets : [] };
    const named = new Map([...this.cache.presets.map((preset) => [preset.name, preset] as const), ...this.unstored]);
    return [...named.values()].filter((preset) => preset !== undefined).sort((a, b) => a.name.localeCompare(b.name));
  }

  /** Replaces any of the same name. */
  save({ name, params }: Preset): void {
    this.edit(`Save the preset “${name}”`, name, JSON.stringify(params));
  }

  /** Adds presets beside the user's, under a numbered name where one is taken by other values. */
  merge(presets: Preset[]): void {
    this.session.workspace.change({ label: "Import presets" }, () => {
      for (const preset of presets) {
        const values = (of: Preset): string => settings(this.session, of).join();
        const others = this.list().filter((known) => values(known) !== values(preset));
        let name = preset.name;
        for (let number = 2; others.some((known) => known.name === name); number++) {
          name = `${preset.name.slice(0, LONGEST_NAME - `${number}`.length - 3)} (${number})`;
        }
        this.save({ ...preset, name });
      }
    });
  }

  delete(name: string): void {
    this.edit(`Delete the preset “${name}”`, name, null);
  }

  read(part: string): string | null {
    const preset = this.list().find(({ name }) => this.prefix + name === part);
    return preset ? JSON.stringify(preset.params) : null;
  }

  write(part: string, text: string | null): void {
    const name = part.slice(this.prefix.length);
    this.unstored.set(name, text === null ? undefined : { name, params: JSON.parse(text) });
    const refusal = store(KEY, writePresets(this.list(), this.session.catalogue.version));
    if (!refusal) this.unstored.clear();
    this.refusal = refusal && `${refusal}, so this change lasts only for this visit. Export your presets to keep them.`;
  }

  private edit(label: string, name: string, text: string | null): void {
    const { workspace } = this.session;
    workspace.change({ label }, () => workspace.write(this.prefix + name, text));
  }
}
