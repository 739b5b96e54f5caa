// The graph's states and transitions as a picture. Transitions between two groups share one arrow.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Edge, StateGraph as Graph } from "../pkg/footwork.js";
import { titled } from "../ui/text.ts";
import { type Arrangement, arrange, type Shape, WIDTH } from "./arrangement.ts";

/** An edge's arrow. It has none where that would cross a box or fill one, and the list of ways out still has it. */
function pathOf({ from, to }: Edge, { states }: Arrangement): string {
  const [a, b] = [states.get(from), states.get(to)];
  if (!a || !b) return "";
  const [one, other] = [a.box, b.box];
  if (one === other) return one.isPacked ? "" : arrow(a, b);
  if (one.row === other.row) return Math.abs(one.column - other.column) === 1 ? arrow(one, other) : "";
  if (one.row + other.row > 1) return "";
  // A small box sits straight under the wide one.
  const { x } = one.row > 0 ? one : other;
  return arrow({ ...one, x }, { ...other, x });
}

/** An arrow from the rim of one shape to the rim of another, a little to its right so that its opposite fits. */
function arrow(a: Shape, b: Shape): string {
  if (a === b) return `M${a.x + a.w} ${a.y - 4}c12-6 12 14 1 8m5 4l-5-4 6-2`;
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  const rim = ({ w, h }: Shape): number => Math.min((w + 2) / Math.abs(dx), (h + 2) / Math.abs(dy));
  const at = (along: number, aside: number): string =>
    `${(a.x + dx * along - dy * (aside + 4)).toFixed(1)} ${(a.y + dy * along + dx * (aside + 4)).toFixed(1)}`;
  const tip = length - rim(b);
  return `M${at(rim(a), 0)}L${at(tip, 0)}M${at(tip - 5, 3)}L${at(tip, 0)}L${at(tip - 5, -3)}`;
}

/** Its name, cut to its width. */
function fitted({ name, w }: Shape): string {
  const most = Math.floor(w / 3);
  return titled(name.length > most ? `${name.slice(0, most - 1)}…` : name);
}

interface Props {
  graph: Graph;
  state: string;
  /** The transition that led here. */
  taken: Edge | undefined;
}

export function StateGraph({ graph, state, taken }: Props): JSX.Element {
  const [{ edges }, laidOut] = [graph, useMemo(() => arrange(graph), [graph])];
  const paths = (some: Edge[]): string => [...new Set(some.map((edge) => pathOf(edge, laidOut)))].join("");
  const ways = edges.filter((edge) => edge.from === state);
  const rectangle = ({ x, y, w, h }: Shape): JSX.Element => (
    <rect x={x - w} y={y - h} width={2 * w} height={2 * h} rx="6" />
  );
  return (
    <>
      <svg
        class="state-graph"
        viewBox={`0 0 ${WIDTH} ${laidOut.height}`}
        role="img"
        aria-label={`State graph, now in ${titled(state)}`}
      >
        {laidOut.boxes.map((box) => (
          <g key={box.name} class="box">
            {rectangle(box)}
            <text x={box.x - box.w + 6} y={box.y - box.h + 13}>
              {fitted(box)}
            </text>
          </g>
        ))}
        <path d={paths(edges)} />
        <path class="open" d={paths(ways)} />
        <path class="taken" d={paths(taken ? [taken] : [])} />
        {[...laidOut.states.values()].map((node) => (
          <g key={node.name} class={node.name === state ? "node present" : "node"}>
            {rectangle(node)}
            <text x={node.x} y={node.y + 4}>
              {fitted(node)}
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
