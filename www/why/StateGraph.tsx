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

const ON_FOOT: Shape = { name: "On foot", x: 140, y: 62, w: 139, h: 61 };
const IN_THE_AIR: Shape = { name: "In the air", x: 56, y: 188, w: 55, h: 43 };
const PHYSICS: Shape = { name: "Physics", x: 224, y: 188, w: 55, h: 43 };

const NODES = new Map(
  (
    [
      ["idle", 38, 62, ON_FOOT],
      ["start", 122, 22, ON_FOOT],
      ["cycle", 236, 22, ON_FOOT],
      ["stop", 122, 103, ON_FOOT],
      ["pivot", 236, 103, ON_FOOT],
      ["jump", 56, 175, IN_THE_AIR],
      ["fall", 56, 215, IN_THE_AIR],
      ["ragdoll", 224, 175, PHYSICS],
      ["get_up", 224, 215, PHYSICS],
    ] as const
  ).map(([name, x, y, box]): [string, Shape & { box: Shape }] => [name, { name, x, y, w: 30, h: 10, box }]),
);

/** The two shapes that an edge's arrow joins. */
function ends({ from, to }: Edge): [Shape, Shape] | undefined {
  const [a, b] = [NODES.get(from), NODES.get(to)];
  if (a && b) return a.box === b.box ? [a, b] : [a.box, b.box];
  return undefined;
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
      <svg class="state-graph" viewBox="0 0 280 232" role="img" aria-label={`State graph, now in ${titled(state)}`}>
        {[ON_FOOT, IN_THE_AIR, PHYSICS].map((box) => (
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
