import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import type { Travel } from "../pkg/footwork.js";
import type { Span } from "../timeline/window.ts";
import { useSaving } from "./Saving.tsx";
import { ENGINES, saveClips, saveMotion, saveParameters, type Watcher } from "./save.ts";

const TRAVELS: Record<Travel, string> = {
  "root-motion": "as root motion",
  "in-place": "left out (in place)",
  hips: "in the hips",
};

/** Seconds, rounded down so that the tick that ends at this time is still the first to reach it. */
const typed = (seconds: number): string => String(Math.floor(seconds * 1000 + 1e-4) / 1000);

export function Export({ session }: { session: Session }): JSX.Element {
  return (
    <section class="export">
      <h3>Take it to your engine</h3>
      {!session.status.creature && <Motion session={session} />}
      <div class="buttons">
        <span>The sliders, in its units and signs</span>
        {ENGINES.map((engine) => (
          <button key={engine} type="button" onClick={() => session.attempt(() => saveParameters(session, engine))}>
            {engine} (JSON)
          </button>
        ))}
      </div>
    </section>
  );
}

function Motion({ session }: { session: Session }): JSX.Element {
  const { span, looped } = session.status;
  const [first, last] = span.map(typed);
  const [ends, setEnds] = useState((looped ?? span).map(typed));
  const [travel, setTravel] = useState<Travel>("root-motion");
  const { button, report } = useSaving();

  const saveRange = async (as: Travel | undefined, watcher: Watcher): Promise<void> => {
    const range = ends.map(Number.parseFloat) as Span;
    if (Number(first) <= range[0] && range[0] < range[1] && range[1] <= span[1] + 0.01) {
      return saveMotion(session, range, as, watcher);
    }
    throw new Error(span[1] > 0 ? `choose a start and a later end between ${first} and ${last} s` : "play some first");
  };
  const field = (label: string, end: 0 | 1): JSX.Element => (
    <input
      type="number"
      aria-label={label}
      min={first}
      max={last}
      step="any"
      value={ends[end]}
      onInput={({ currentTarget }) => setEnds(ends.with(end, currentTarget.value))}
    />
  );
  return (
    <>
      <div class="buttons">
        <span>
          Motion from {field("Export from, in seconds", 0)} to {field("Export to, in seconds", 1)} s
        </span>
        {button("Character (GLB)", (watcher) => saveRange(travel, watcher))}
        {button("Skeleton (BVH)", (watcher) => saveRange(undefined, watcher))}
      </div>
      <div class="buttons">
        <span>Every clip by name, with its contacts and markers, on the character that is shown</span>
        {button("Animation set (GLB)", (watcher) => saveClips(session, travel, watcher))}
      </div>
      <div class="buttons">
        <label>
          A GLB has its travel{" "}
          <select value={travel} onChange={({ currentTarget }) => setTravel(currentTarget.value as Travel)}>
            {Object.entries(TRAVELS).map(([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ))}
          </select>
        </label>
        <span>No engine reads BVH, so take that through Blender. Unity needs its glTFast package for GLB.</span>
      </div>
      {report}
    </>
  );
}
