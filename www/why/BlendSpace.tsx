// The family of clips that the state chooses from, and the weight of each one that is playing.

import type { JSX } from "preact";
import type { PlayingClip, BlendSpace as Space } from "../pkg/footwork.js";
import { fixed } from "../ui/text.ts";

const GAITS = ["Walk", "Jog", "Run", "Sprint"];

export function BlendSpace({ space, playing }: { space: Space; playing: PlayingClip[] }): JSX.Element {
  const rows = space.weights.map((weights, gait) => ({ gait: GAITS[gait], weights })).reverse();
  return (
    <>
      <table class="blend-space">
        <caption>{space.axis}</caption>
        <thead>
          <tr>
            <td />
            {space.columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ gait, weights }) => (
            <tr key={gait}>
              <th scope="row">{gait}</th>
              {weights.map((weight, column) => (
                <td key={column}>
                  <i role="img" aria-label={`weight ${fixed(weight, 2)}`} style={{ "--size": Math.sqrt(weight) }} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <ul class="playing" aria-label="Clips playing">
        {playing.map(({ name, weight, time, seconds }) => (
          <li key={name}>
            <b>{fixed(100 * weight, 0)}%</b> {name.replaceAll("_", " ")}
            <span>
              {fixed(time, 2)} of {fixed(seconds, 2)} s
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}
