// A project as a file: a bundle that also holds the rest of the workspace.

import type { Session } from "../core/session.ts";
import { saveZip } from "../import/bundle.ts";
import { type Preset, readPresets, writePresets } from "../parameters/preset-list.ts";
import type { Parts } from "./history.ts";
import { RUN } from "./run.ts";

/** A project may be handed to anyone, and this note holds a class's names and answers. */
export const CLASS_LIST = "class list";

interface ProjectFile {
  version: number;
  name: string;
  workspace: Parts;
  presets: Preset[];
}

export function exportProject(session: Session): Promise<void> {
  const { catalogue, imports, presets, project } = session;
  const { [CLASS_LIST]: _, ...workspace } = session.workspace.parts();
  const file: ProjectFile = { version: catalogue.version, name: project.name, workspace, presets: presets.list() };
  const entry = { path: "project.json", blob: new Blob([JSON.stringify(file)]) };
  return saveZip(session, `${project.name}.zip`, imports.inProject, [entry]);
}

/** Opens the text of `project.json` as a new project. If it throws, nothing has changed. */
export function openProject(session: Session, text: string): void {
  const { version, name, workspace, presets }: ProjectFile = JSON.parse(text);
  const isText = (part: unknown): boolean => part === null || typeof part === "string";
  const isWhole = RUN.every((part) => typeof workspace?.[part] === "string") && Object.values(workspace).every(isText);
  if (!isWhole || typeof name !== "string" || !Number.isInteger(version)) throw new Error("the project is damaged");
  session.project.adopt({ version, parts: workspace }, name);
  session.presets.merge(readPresets(writePresets(presets, version), version).presets);
}
