// The ways into the workspace from the page: undo, redo, and the projects.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { listProjects, type Summary } from "./store.ts";

export function WorkspaceBar({ session, shell }: { session: Session; shell: Shell }): JSX.Element {
  const { workspace, project } = session;
  const { undoable, redoable } = workspace;
  const [undo, redo] = [() => session.attempt(() => workspace.undo()), () => session.attempt(() => workspace.redo())];
  return (
    <div class="workspace" inert={Boolean(session.crash)}>
      <button type="button" class="projects-button" onClick={() => shell.update({ dialog: "projects" })}>
        <Icon name="folder" />
        <span>Projects</span>
        {project.refusal && <b>Not saved</b>}
      </button>
      <IconButton icon="undo" label="Undo" detail={undoable} shortcut="Z" idle={!undoable} onClick={undo} />
      <IconButton icon="redo" label="Redo" detail={redoable} shortcut="Y" idle={!redoable} onClick={redo} />
    </div>
  );
}

/** On a visit in which nothing has been done yet, offers the latest project. */
export function Continue({ session }: { session: Session }): JSX.Element | null {
  const { project } = session;
  const [latest, setLatest] = useState<Summary>();
  useEffect(() => void listProjects().then((all) => setLatest(all.find(({ deleted }) => !deleted))), [project.id]);
  if (!latest || project.isStored || !project.isWanted) return null;
  return (
    <button type="button" title={latest.name} onClick={() => project.open(latest.id)}>
      Continue my work
    </button>
  );
}
