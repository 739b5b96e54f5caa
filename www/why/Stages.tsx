// The stack of pose stages in the order they run, with what each adds to one joint.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import type { Contribution } from "../pkg/footwork.js";
import { fixed } from "../ui/text.ts";
import type { Note } from "../workspace/workspace.ts";

/** The stages that were on before a solo, to go back to. */
const BEFORE_SOLO: Note<string[]> = { name: "before solo", accepts: Array.isArray };

interface Props {
  session: Session;
  stages: Contribution[];
  joints: string[];
  joint: string;
  onPick: (joint: string) => void;
}

export function Stages({ session, stages, joints, joint, onPick }: Props): JSX.Element {
  const { workspace } = session;
  const switches = stages.map((stage) => stage.switch).filter((id) => !session.layout.locked?.includes(id));
  const on = switches.filter((id) => session.values.get(id) === true);
  const before = on.length === 1 ? workspace.get(BEFORE_SOLO) : undefined;
  const isSolo = (id: string): boolean => before !== undefined && on[0] === id;
  const solo = (id: string): void =>
    workspace.change({ label: isSolo(id) ? "Leave solo" : "Solo a stage" }, () => {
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
      <ol class="stages">
        {stages.map((stage) => (
          <Stage
            key={stage.switch}
            session={session}
            stage={stage}
            solo={isSolo(stage.switch)}
            onSolo={canSolo(stage.switch) ? solo : undefined}
          />
        ))}
      </ol>
    </>
  );
}

interface StageProps {
  session: Session;
  stage: Contribution;
  solo: boolean;
  /** Absent where locks leave nothing to solo. */
  onSolo: ((id: string) => void) | undefined;
}

function Stage({ session, stage, solo, onSolo }: StageProps): JSX.Element {
  const [toggle, weight] = [stage.switch, stage.weight].map((id) =>
    session.catalogue.parameters.find((spec) => spec.id === id),
  );
  const isLocked = (id: string): boolean => session.layout.locked?.includes(id) ?? false;
  const value = Number(session.values.get(stage.weight));
  return (
    <li data-testid={stage.switch}>
      <label title={toggle?.help}>
        <input
          type="checkbox"
          disabled={isLocked(stage.switch)}
          checked={session.values.get(stage.switch) === true}
          onChange={(event) => session.set(stage.switch, event.currentTarget.checked)}
        />
        {toggle?.label}
      </label>
      <span class="adds">
        {fixed(stage.degrees, 1)}° · {fixed(stage.centimetres, 1)} cm
      </span>
      <span class="weight">
        <input
          type="range"
          aria-label={`${toggle?.label}: weight`}
          disabled={isLocked(stage.weight)}
          min={0}
          max={weight?.max}
          step={0.01}
          value={value}
          style={{ "--filled": value / (weight?.max ?? 1) }}
          onInput={(event) => session.sliders.drag(stage.weight, event.currentTarget.valueAsNumber)}
          onChange={() => session.sliders.endDrag()}
          onBlur={() => session.sliders.endDrag()}
        />
        {fixed(value, 2)}
      </span>
      <button
        type="button"
        aria-label={`Solo ${toggle?.label}`}
        aria-pressed={solo}
        disabled={!onSolo}
        onClick={() => onSolo?.(stage.switch)}
      >
        Solo
      </button>
    </li>
  );
}
