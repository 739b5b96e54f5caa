// Which feet have been down over the last few seconds, as measured from the pose.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { readSignal } from "../core/tape.ts";
import { useTopic } from "../ui/hooks.ts";
import { limbName } from "./scene.ts";

const SECONDS = 3;
const [LABEL, WIDTH, ROW] = [20, 180, 11];

export function GaitDiagram({ session }: { session: Session }): JSX.Element | null {
  useTopic(session, "tick");
  const { creature, time } = session.status;
  if (!creature || session.crash) return null;
  const from = time - SECONDS;
  const x = (moment: number): string => (LABEL + ((moment - from) / SECONDS) * WIDTH).toFixed(1);
  // The left limbs above the right, so that a tripod shows as a chequerboard.
  const rows = creature.limbs.map((_, limb) => limb).toSorted((a, b) => (a % 2) - (b % 2));

  const stances = (limb: number, y: number): string => {
    const signal = session.catalogue.signals.findIndex(({ id }) => id === `creature.${limbName(limb).toLowerCase()}`);
    const { numbers, start, end } = readSignal(session, false, signal, [from, time]);
    const isDown = (at: number): boolean => at >= start && at < end && numbers[at + 1] === 1;
    let path = "";
    for (let at = start; at < end; at += 2) {
      if (isDown(at) && !isDown(at - 2)) path += `M${x(numbers[at] ?? from)} ${y}`;
      if (isDown(at) && !isDown(at + 2)) path += `H${x(at + 2 < end ? (numbers[at + 2] ?? time) : time)}`;
    }
    return path;
  };

  return (
    <figure class="gait-diagram">
      <svg viewBox={`0 0 ${LABEL + WIDTH} ${ROW * rows.length}`} role="img" aria-label="Gait diagram">
        {rows.map((limb, row) => (
          <g key={limb} class={limb % 2 === 0 ? "left" : "right"}>
            <text y={ROW * (row + 0.8)}>{limbName(limb)}</text>
            <path d={stances(limb, ROW * (row + 0.5))} />
          </g>
        ))}
      </svg>
      <figcaption>Feet down, last {SECONDS} s</figcaption>
    </figure>
  );
}
