// What follows a change of parameters: undo, redo, and the offer to replay.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { IconButton } from "../ui/Icon.tsx";

export function UndoButtons({ session }: { session: Session }): JSX.Element {
  const { edits } = session;
  return (
    <>
      <IconButton icon="undo" label="Undo" shortcut="Z" idle={!edits.canUndo} onClick={() => edits.undo()} />
      <IconButton icon="redo" label="Redo" shortcut="Y" idle={!edits.canRedo} onClick={() => edits.redo()} />
    </>
  );
}

export function ReplayOffer({ session }: { session: Session }): JSX.Element | null {
  const changed = session.catalogue.parameters.filter(({ id }) => session.edits.unplayed.has(id));
  if (changed.length === 0) return null;
  return (
    <p class="replay-offer" role="status">
      <span>
        <b>{changed.length === 1 ? changed[0]?.label : `${changed.length} settings`}</b> changed. Same input:
      </span>
      <button type="button" class="primary" onClick={() => session.replay(0)}>
        Replay from the start
      </button>
      <button type="button" onClick={() => session.replay(session.status.time)}>
        Replay from here
      </button>
    </p>
  );
}
