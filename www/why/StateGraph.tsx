// The state machine's rules as a picture. Transitions between two boxes share one arrow, as an alias shares one rule.

import type { JSX } from "preact";
import type { Edge } from "../pkg/footwork.js";
import { titled } from "../ui/text.ts";

/** A centre and a half size, in the picture's units. */
interface Shape {
  name: string;
  x: number;
  y: number;
  w: number;
  h: number;
}

const ON_FOOT: Shape = { name: "On foot", x: 140, y: 87, w: 139, h: 86 };
const IN_THE_AIR: Shape = { name: "In the air", x: 36, y: 238, w: 35, h: 43 };
const COMMITTED: Shape = { name: "Moves", x: 140, y: 238, w: 54, h: 43 };
const PHYSICS: Shape = { name: "Physics", x: 244, y: 238, w: 35, h: 43 };

const NODES = new Map(
  (
    [
      ["idle", 38, 64, ON_FOOT],
      ["start", 134, 20, ON_FOOT],
      ["cycle", 232, 46, ON_FOOT],
      ["pivot", 232, 114, ON_FOOT],
      ["stop", 160, 155, ON_FOOT],
      ["strafe", 134, 92, ON_FOOT],
      ["turn", 44, 140, ON_FOOT],
      ["jump", 36, 225, IN_THE_AIR],
      ["fall", 36, 265, IN_THE_AIR],
      ["roll", 114, 223, COMMITTED],
      ["dodge", 166, 223, COMMITTED],
      ["attack", 114, 245, COMMITTED],
      ["kick", 166, 245, COMMITTED],
      ["bash", 114, 267, COMMITTED],
      ["recoil", 166, 267, COMMITTED],
      ["ragdoll", 244, 225, PHYSICS],
      ["get_up", 244, 265, PHYSICS],
    ] as const
  ).map(([name, x, y, box]): [string, Shape & { box: Shape }] => [
    name,
    { name, x, y, w: box === COMMITTED ? 24 : 30, h: 10, box },
  ]),
);

/** The two shapes that an edge's arrow joins. */
function ends({ from, to }: Edge): [Shape, Shape] | undefined {
  const [a, b] = [NODES.get(from), NODES.get(to)];
  // An arrow between the two outer boxes would cross the middle one. The list of ways out still has it.
  if (!a || !b || Math.abs(a.box.x - b.box.x) > 150) return undefined;
  // Any move may follow any other, and their arrows would fill the box.
  if (a.box === COMMITTED && b.box === COMMITTED) return undefined;
  return a.box === b.box ? [a, b] : [a.box, b.box];
}

/** An arrow from the rim of one shape to the rim of another, a little to its right so that its opposite fits. */
function arrow(a: Shape, b: Shape): string {
  if (a === b) return `M${a.x + a.w} ${a.y - 4}c12-6 12 14 1 8m5 4l-5-4 6-2`;
  // A small box sits straight under the wide one.
  const stacked = a === ON_FOOT || b === ON_FOOT;
  const [ax, bx] = stacked ? [a === ON_FOOT ? b.x : a.x, b === ON_FOOT ? a.x : b.x] : [a.x, b.x];
  const length = Math.hypot(bx - ax, b.y - a.y);
  const [dx, dy] = [(bx - ax) / length, (b.y - a.y) / length];
  const rim = ({ w, h }: Shape): number => Math.min((w + 2) / Math.abs(dx), (h + 2) / Math.abs(dy));
  const at = (along: number, aside: number): string =>
    `${(ax + dx * along - dy * (aside + 4)).toFixed(1)} ${(a.y + dy * along + dx * (aside + 4)).toFixed(1)}`;
  const tip = length - rim(b);
  return `M${at(rim(a), 0)}L${at(tip, 0)}M${at(tip - 5, 3)}L${at(tip, 0)}L${at(tip - 5, -3)}`;
}

interface Props {
  edges: Edge[];
  state: string;
  /** The transition that led here. */
  taken: Edge | undefined;
}

export function StateGraph({ edges, state, taken }: Props): JSX.Element {
  const paths = (some: Edge[]): string =>
    [...new Set(some.map(ends).map((pair) => (pair ? arrow(...pair) : "")))].join("");
  const ways = edges.filter((edge) => edge.from === state);
  const rectangle = ({ x, y, w, h }: Shape): JSX.Element => (
    <rect x={x - w} y={y - h} width={2 * w} height={2 * h} rx="6" />
  );
  return (
    <>
      <svg class="state-graph" viewBox="0 0 280 282" role="img" aria-label={`State graph, now in ${titled(state)}`}>
        {[ON_FOOT, IN_THE_AIR, COMMITTED, PHYSICS].map((box) => (
          <g key={box.name} class="box">
            {rectangle(box)}
            <text x={box.x - box.w + 6} y={box.y - box.h + 13}>
              {box.name}
            </text>
          </g>
        ))}
        <path d={paths(edges)} />
        <path class="open" d={paths(ways)} />
        <path class="taken" d={paths(taken ? [taken] : [])} />
        {[...NODES.values()].map((node) => (
          <g key={node.name} class={node.name === state ? "node present" : "node"}>
            {rectangle(node)}
            <text x={node.x} y={node.y + 4}>
              {titled(node.name)}
            </text>
          </g>
        ))}
      </svg>
      <details class="ways">
        <summary>Ways out of {titled(state)}</summary>
        <ol>
          {ways.map(({ to, why }) => (
            <li key={to + why}>
              <b>{titled(to)}</b>: {why}
            </li>
          ))}
        </ol>
      </details>
    </>
  );
}
