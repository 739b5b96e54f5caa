import type { JSX } from "preact";
import type { Transition } from "../pkg/footwork.js";
import { fixed, titled } from "../ui/text.ts";

export function TransitionLog({ transitions }: { transitions: Transition[] }): JSX.Element {
  if (transitions.length === 0) return <p>None yet. Move, and each change of state appears here with its reason.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol class="transitions" aria-label="Transitions, latest first" tabIndex={0}>
      {transitions.map(({ t, edge, numbers }) => (
        <li key={`${t} ${edge.to}`}>
          <time>{fixed(t, 2)} s</time>
          <div>
            <b>
              {titled(edge.from)} → {titled(edge.to)}
            </b>
            <div>{edge.why}</div>
            <p>
              {numbers
                .map(({ name, value, unit }) => `${name.replaceAll("_", " ")} ${fixed(value, 2)} ${unit}`.trim())
                .join(", ")}
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
