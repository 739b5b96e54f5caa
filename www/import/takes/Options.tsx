// What a role lets the user choose, apart from its markers.

import type { JSX } from "preact";
import type { Session } from "../../core/session.ts";
import type { Base, Edits, Markers } from "../../pkg/footwork.js";
import { fixed } from "../../ui/text.ts";
import { clipName, sameFile } from "./casting.ts";
import type { Hands } from "./Track.tsx";

interface Props {
  edits: Edits;
  markers: Markers;
  hands: Hands;
}

export function TravelOptions({ edits, markers, hands }: Props): JSX.Element {
  return (
    <>
      <label>
        Root motion
        <select
          value={Number(markers.in_place)}
          onChange={(event) => hands.make({ in_place: event.currentTarget.value === "1" })}
        >
          <option value={0}>From the hips</option>
          <option value={1}>From the feet (in place)</option>
        </select>
      </label>
      <label>
        Pace
        <select
          value={Number(edits.own_pace ?? false)}
          onChange={(event) => hands.make({ own_pace: event.currentTarget.value === "1" })}
        >
          <option value={0}>The controller's</option>
          <option value={1}>The performer's</option>
        </select>
      </label>
    </>
  );
}

export function AdditiveOptions({ session, edits, markers, hands }: Props & { session: Session }): JSX.Element {
  const { base = { own: markers.range[0] }, weight = 1 } = edits;
  const others = session.imports.files.flatMap(({ file, clips }) => clips.map((_, clip) => ({ file, clip })));
  const other = base !== "idle" && "other" in base ? base.other : undefined;
  const time = base === "idle" ? undefined : "own" in base ? base.own : base.other.time;
  const index = others.findIndex(({ file, clip }) => other && sameFile(file, other.file) && clip === other.clip);
  const chosen = (value: string): Base => {
    const clip = others[Number(value)];
    if (clip) return { other: { ...clip, time: 0 } };
    return value === "idle" ? "idle" : { own: markers.range[0] };
  };
  return (
    <>
      <label>
        Base
        <select
          value={other ? String(index) : base === "idle" ? "idle" : "own"}
          onChange={(event) => hands.make({ base: chosen(event.currentTarget.value) })}
        >
          <option value="own">This clip</option>
          <option value="idle">The idle</option>
          <optgroup label="Another clip">
            {others.map((clip, at) => (
              <option key={at} value={at}>
                {clipName(session, clip)}
              </option>
            ))}
          </optgroup>
        </select>
      </label>
      {time !== undefined && (
        <label>
          Base at, s
          <input
            type="number"
            min={0}
            step={0.05}
            value={Number(time.toFixed(3))}
            onChange={(event) => {
              const at = Math.min(Math.max(event.currentTarget.valueAsNumber || 0, 0), 3600);
              hands.make({ base: other ? { other: { ...other, time: at } } : { own: at } });
            }}
          />
        </label>
      )}
      <label>
        Weight {fixed(weight, 2)}
        <input
          type="range"
          aria-label="Weight"
          min={0}
          max={2}
          step={0.05}
          value={weight}
          style={{ "--filled": weight / 2 }}
          onInput={(event) => hands.hold({ weight: event.currentTarget.valueAsNumber })}
          onChange={hands.commit}
        />
      </label>
    </>
  );
}
