// The graph's layers in the order they run, with what each adds to one joint.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Contribution, ParamInfo } from "../pkg/footwork.js";
import { fixed, titled } from "../ui/text.ts";
import type { Note } from "../workspace/workspace.ts";

/** The switches that were on before a solo, to go back to. */
const BEFORE_SOLO: Note<string[]> = { name: "before solo", accepts: Array.isArray };

interface Props {
  session: Session;
  layers: Contribution[];
  joints: string[];
  joint: string;
  onPick: (joint: string) => void;
}

export function Layers({ session, layers, joints, joint, onPick }: Props): JSX.Element {
  const { workspace } = session;
  const switches = [...new Set(layers.flatMap((layer) => layer.switch ?? []))].filter(
    (id) => typeof session.values.get(id) === "boolean" && !session.layout.locked?.includes(id),
  );
  const on = switches.filter((id) => session.values.get(id) === true);
  const before = on.length === 1 ? workspace.get(BEFORE_SOLO) : undefined;
  const isSolo = (id: string): boolean => before !== undefined && on[0] === id;
  const solo = (id: string): void =>
    workspace.change({ label: isSolo(id) ? "Leave solo" : "Solo a layer" }, () => {
      const wanted = (isSolo(id) && before) || [id];
      workspace.set(BEFORE_SOLO, isSolo(id) ? undefined : (before ?? on));
      session.setAll(switches.map((each) => [each, wanted.includes(each)]));
    });
  const canSolo = (id: string): boolean => switches.length > 1 && switches.includes(id);

  return (
    <>
      <label class="joint">
        What each adds to
        <select value={joint} onChange={(event) => onPick(event.currentTarget.value)}>
          {joints.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <ol class="layers">
        {layers.map((layer) => (
          <Layer
            key={layer.id}
            session={session}
            layer={layer}
            solo={isSolo(layer.switch ?? "")}
            onSolo={canSolo(layer.switch ?? "") ? solo : undefined}
          />
        ))}
      </ol>
    </>
  );
}

interface LayerProps {
  session: Session;
  layer: Contribution;
  solo: boolean;
  /** Absent where locks leave nothing to solo. */
  onSolo: ((id: string) => void) | undefined;
}

function Layer({ session, layer, solo, onSolo }: LayerProps): JSX.Element {
  const { parameters } = session.catalogue;
  const toggle = parameters.find(({ id, kind }) => id === layer.switch && kind === "switch");
  const weight = parameters.find(({ id, kind }) => id === layer.weight && kind !== "switch");
  const name = titled(layer.id).replace(/\bik\b/i, "IK");
  return (
    <li data-testid={`layer.${layer.id}`}>
      {toggle ? (
        <label title={`${layer.help} Its switch is ${toggle.id}.`}>
          <input
            type="checkbox"
            disabled={session.layout.locked?.includes(toggle.id)}
            checked={session.values.get(toggle.id) === true}
            onChange={(event) => session.set(toggle.id, event.currentTarget.checked)}
          />
          {name}
        </label>
      ) : (
        <span title={layer.help}>{name}</span>
      )}
      <span class="adds">
        {fixed(layer.degrees, 1)}° · {fixed(layer.centimetres, 1)} cm
      </span>
      {weight && <Weight session={session} spec={weight} name={name} />}
      {toggle && (
        <button
          type="button"
          aria-label={`Solo ${name}`}
          aria-pressed={solo}
          disabled={!onSolo}
          onClick={() => onSolo?.(toggle.id)}
        >
          Solo
        </button>
      )}
    </li>
  );
}

function Weight({ session, spec, name }: { session: Session; spec: ParamInfo; name: string }): JSX.Element {
  const [value, { min = 0, max = 1 }] = [Number(session.values.get(spec.id)), spec];
  return (
    <span class="weight">
      <input
        type="range"
        aria-label={`${name}: weight`}
        title={spec.id}
        disabled={session.layout.locked?.includes(spec.id)}
        min={min}
        max={max}
        step={spec.kind === "integer" ? 1 : 0.01}
        value={value}
        style={{ "--filled": (value - min) / (max - min) }}
        onInput={(event) => session.sliders.drag(spec.id, event.currentTarget.valueAsNumber)}
        onChange={() => session.sliders.endDrag()}
        onBlur={() => session.sliders.endDrag()}
      />
      {fixed(value, 2)}
    </span>
  );
}
