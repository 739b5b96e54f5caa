// The cheat menu. A cheat that changes the fight is a parameter, so links and rewind keep it.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { Fighting } from "../input/fighting.ts";

const SLOW_MOTION = 0.25;

interface Props {
  session: Session;
  shell: Shell;
  fighting: Fighting;
}

export function Cheats({ session, shell, fighting }: Props): JSX.Element {
  const cheat = (id: string, label: string, shortcut?: string): JSX.Element => (
    <Cheat
      label={label}
      shortcut={shortcut}
      on={session.values.get(id) === true}
      locked={session.layout.locked?.includes(id) ?? false}
      onToggle={() => fighting.toggleCheat(id)}
    />
  );
  const isSlow = session.speed < 1;
  return (
    <div class="cheats">
      <button type="button" aria-expanded={shell.cheats} aria-keyshortcuts="5" onClick={() => fighting.toggleMenu()}>
        Cheats <kbd>5</kbd>
      </button>
      {shell.cheats && (
        <fieldset aria-label="Cheats">
          {cheat("combat.infinite_health", "Infinite health", "7")}
          {cheat("combat.infinite_stamina", "Infinite stamina", "8")}
          <Cheat label="Slow motion" on={isSlow} onToggle={() => session.setSpeed(isSlow ? 1 : SLOW_MOTION)} />
          <button type="button" aria-keyshortcuts="N" onClick={() => fighting.restart()}>
            New fight <kbd>N</kbd>
          </button>
        </fieldset>
      )}
    </div>
  );
}

interface CheatProps {
  label: string;
  shortcut?: string | undefined;
  on: boolean;
  locked?: boolean;
  onToggle: () => void;
}

function Cheat({ label, shortcut, on, locked, onToggle }: CheatProps): JSX.Element {
  return (
    <label>
      <input type="checkbox" checked={on} disabled={locked} aria-keyshortcuts={shortcut} onChange={onToggle} />
      {label}
      {shortcut && <kbd>{shortcut}</kbd>}
    </label>
  );
}
