// What lies over the picture while there is a fight.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import type { Fighting } from "../input/fighting.ts";
import type { FightStatus, Opponent, Outcome } from "../pkg/footwork.js";
import { useReadings } from "../ui/hooks.ts";
import { titled } from "../ui/text.ts";
import { Cheats } from "./Cheats.tsx";
import { Inventory } from "./Inventory.tsx";

const ENDINGS: Record<Outcome, string> = { victory: "Victory", defeat: "Defeated" };
const COMBO = ["first swing", "second swing", "finisher"];

interface Props {
  session: Session;
  shell: Shell;
  fighting: Fighting;
}

export function FightHud({ session, shell, fighting }: Props): JSX.Element | null {
  useReadings(session);
  const { fight } = session.status;
  if (!fight) return null;
  const isOn = (id: string): boolean => session.values.get(id) === true;
  const standingFirst = [...fight.opponents].sort((a, b) => Number(a.health <= 0) - Number(b.health <= 0));
  return (
    <>
      <div class="fight">
        <section class="fighter" aria-label="You">
          <Bar kind="health" label="Health" value={fight.health} endless={isOn("combat.infinite_health")} />
          <Bar kind="stamina" label="Stamina" value={fight.stamina} endless={isOn("combat.infinite_stamina")} />
          <Combo count={fight.combo} />
        </section>
        {standingFirst.map((opponent) => (
          <OpponentBars key={opponent.name} opponent={opponent} />
        ))}
        <Inventory session={session} fighting={fighting} items={fight.items} />
        <Cheats session={session} shell={shell} fighting={fighting} />
      </div>
      <Ending outcome={fight.outcome} onRestart={() => fighting.restart()} />
    </>
  );
}

interface BarProps {
  kind: "health" | "stamina" | "opponent" | "shield";
  label: string;
  value: number;
  most?: number;
  endless?: boolean;
}

/** A paler fill lags behind a loss, to show how much one blow took. */
function Bar({ kind, label, value, most = 100, endless }: BarProps): JSX.Element {
  const shown = Math.ceil(value);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a meter element cannot hold its label or the lagging fill
    <div
      class={`gauge ${kind}`}
      role="meter"
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={most}
      aria-valuenow={shown}
      style={{ "--full": `${(100 * value) / most}%` }}
    >
      <span>{label}</span>
      <b>{endless ? "∞" : most === 100 ? shown : `${shown}/${most}`}</b>
    </div>
  );
}

function Combo({ count }: { count: number }): JSX.Element {
  return (
    <div class="combo" role="img" aria-label={`Combo: ${COMBO[count - 1] ?? "none"}`}>
      <span>Combo</span>
      {COMBO.map((part, index) => (
        <i key={part} class={index < count ? "done" : undefined} />
      ))}
    </div>
  );
}

function OpponentBars({ opponent: { name, health, shield } }: { opponent: Opponent }): JSX.Element {
  const label = titled(name).replace(/\d+$/, " $&");
  return (
    <section class="fighter" aria-label={label}>
      <Bar kind="opponent" label={label} value={health} />
      {shield && <Bar kind="shield" label="Shield" value={shield.left} most={shield.pieces} />}
    </section>
  );
}

/** The region is always there, so that a screen reader hears it fill. */
function Ending({ outcome, onRestart }: { outcome: FightStatus["outcome"]; onRestart: () => void }): JSX.Element {
  return (
    <div class="ending" aria-live="assertive">
      {outcome && (
        <p class={outcome}>
          <b>{ENDINGS[outcome]}</b>
          <button type="button" class="primary" aria-keyshortcuts="N" title="Fight again (N)" onClick={onRestart}>
            Fight again
          </button>
        </p>
      )}
    </div>
  );
}
