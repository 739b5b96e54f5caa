// The person that was found in a file: wearing it, and correcting what was found.

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Session } from "../core/session.ts";
import {
  type Axis,
  type Body,
  type CharacterUse,
  type Corrections,
  type FileRef,
  type Findings,
  findings_of,
} from "../pkg/footwork.js";
import { capitalised } from "../ui/text.ts";
import { BoneMap } from "./CharacterBones.tsx";
import { characterOf, isWorn, settle } from "./CharacterUse.ts";

const AXES: Axis[] = ["+x", "-x", "+y", "-y", "+z", "-z"];
const UNITS: [string, number][] = [
  ["Metres", 1],
  ["Decimetres", 0.1],
  ["Centimetres", 0.01],
  ["Millimetres", 0.001],
  ["Feet", 0.3048],
  ["Inches", 0.0254],
];

export function CharacterCard({ session, file }: { session: Session; file: FileRef }): JSX.Element {
  // Swapping two bones passes through a map that cannot be worn, so a refused change stays on show.
  const [refused, setRefused] = useState<{ wanted: CharacterUse; why: string }>();
  const worn = isWorn(session, file);
  const wanted = refused?.wanted ?? characterOf(session, file);
  const findings = useFindings(session, wanted);
  const detected = useFindings(session, { file, corrections: {} });
  const { body } = findings;
  const { corrections = {} } = wanted;

  const change = (next: CharacterUse, wear = worn): void => {
    const [why] = settle(session, next, wear);
    setRefused(why === undefined ? undefined : { wanted: next, why });
  };
  const correct = (part: Corrections): void => change({ ...wanted, corrections: { ...corrections, ...part } });
  const problem = findings.problem ?? refused?.why;
  const isCorrected = JSON.stringify([corrections, wanted.height]) !== "[{},null]";
  const shown = body ?? detected.body;

  return (
    <div class="character">
      <div class="character-head">
        <p>
          <b>{shown ? "Humanoid" : findings.is_doubted ? "Check the bone map" : "No humanoid"}</b>
          {shown && <small>{`${shown.scheme} · ${shown.rest_pose} · ${shown.height.toFixed(2)} m`}</small>}
        </p>
        {(worn || body) && (
          <button
            type="button"
            class={worn ? "" : "primary"}
            onClick={() => change(worn ? characterOf(session, file) : wanted, !worn)}
          >
            {worn ? "Take off" : "Wear"}
          </button>
        )}
      </div>
      {problem && (
        <p class="character-problem" role={isCorrected ? "alert" : undefined}>
          {capitalised(problem)}.{worn && refused && " It is worn as it was."}
        </p>
      )}
      {findings.is_doubted && (
        <button
          type="button"
          onClick={() => change({ ...wanted, corrections: { ...corrections, trusted: true } }, true)}
        >
          Wear it anyway
        </button>
      )}
      {shown && <Measures found={detected.body ?? shown} body={shown} {...{ wanted, change, correct }} />}
      <BoneMap findings={findings} detected={detected} onChange={(bones) => correct({ bones })} />
      {isCorrected && (
        <button type="button" onClick={() => change({ file, corrections: {}, props: wanted.props })}>
          Undo my corrections
        </button>
      )}
    </div>
  );
}

function useFindings(session: Session, wanted: CharacterUse): Findings {
  const json = JSON.stringify(wanted);
  return useMemo(() => session.use((core) => findings_of(core, json)), [session, json]);
}

interface MeasuresProps {
  /** Before the corrections, and after. */
  found: Body;
  body: Body;
  wanted: CharacterUse;
  change(next: CharacterUse): void;
  correct(part: Corrections): void;
}

function Measures({ found, body, wanted, change, correct }: MeasuresProps): JSX.Element {
  const { unit, up, facing } = wanted.corrections ?? {};
  const axes = (across?: Axis) => AXES.filter((axis) => axis[1] !== across?.[1]).map((axis) => [axisName(axis), axis]);
  const units = UNITS.map(([name, metres]) => [name, `${metres}`]);
  const known = unit === undefined ? undefined : UNITS.find(([, metres]) => isNear(metres, unit));
  return (
    <div class="character-measures">
      <Choice
        label="Units"
        found={unitName(found.unit)}
        options={unit === undefined || known ? units : [...units, [unitName(unit), `${unit}`]]}
        value={known?.[1] ?? unit}
        onChange={(value) => correct({ unit: value === undefined ? undefined : Number(value) })}
      />
      <Choice
        label="Up"
        found={axisName(found.up)}
        options={axes()}
        value={up}
        onChange={(value) => correct({ up: value as Axis | undefined, facing: undefined })}
      />
      <Choice
        label="Facing"
        found={axisName(facing ? found.facing : body.facing)}
        options={axes(body.up)}
        value={facing}
        onChange={(value) => correct({ facing: value as Axis | undefined })}
      />
      <Row label="Worn at, m" isChanged={wanted.height !== undefined}>
        <input
          type="number"
          min="0.3"
          max="20"
          step="any"
          placeholder={`${body.worn_height.toFixed(2)} (fitted)`}
          value={wanted.height === undefined ? "" : Number(wanted.height.toPrecision(6))}
          onChange={({ currentTarget: { valueAsNumber } }) =>
            change({ ...wanted, height: Number.isNaN(valueAsNumber) ? undefined : Math.min(valueAsNumber, 1e6) })
          }
        />
      </Row>
      {body.hips < 0.85 && (
        <small>
          Its hips are {Math.round(100 * body.hips)}% as high as the mannequin's, so its feet leave the ground early in
          a long step. A greater height keeps them down.
        </small>
      )}
      {body.holds_props && (
        <label class="character-props">
          <input
            type="checkbox"
            checked={wanted.props ?? false}
            onChange={({ currentTarget }) => change({ ...wanted, props: currentTarget.checked })}
          />
          Keep what it holds, and any scenery
        </label>
      )}
    </div>
  );
}

interface ChoiceProps {
  label: string;
  found: string;
  /** Each one's text and value. */
  options: string[][];
  value: string | number | undefined;
  onChange(value: string | undefined): void;
}

function Choice({ label, found, options, value, onChange }: ChoiceProps): JSX.Element {
  return (
    <Row label={label} isChanged={value !== undefined}>
      <select value={value ?? ""} onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}>
        <option value="">{found} (found)</option>
        {options.map(([text, option]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Row>
  );
}

function Row(props: { label: string; isChanged: boolean; children: ComponentChildren }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is its child
    <label class={props.isChanged ? "character-row changed" : "character-row"}>
      <span>{props.label}</span>
      {props.children}
    </label>
  );
}

const axisName = (axis: Axis): string => axis.toUpperCase().replace("-", "−");

/** The core keeps single precision. */
const isNear = (a: number, b: number): boolean => Math.abs(a / b - 1) < 1e-5;

function unitName(metres: number): string {
  return UNITS.find((unit) => isNear(unit[1], metres))?.[0] ?? `${Number((100 * metres).toPrecision(3))} cm`;
}
