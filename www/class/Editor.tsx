// Where a teacher turns the present run into an assignment.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { viewOf } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import type { Coursework, Sandbox, Target } from "../pkg/footwork.js";
import { Question } from "../share/Assignment.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { fixed } from "../ui/text.ts";
import type { Props } from "./Class.tsx";
import { HandOut, useCopy } from "./copy.tsx";
import { type Metric, MetricSelect, NumberField, SliderSelect, saveText, sliderLabel } from "./fields.tsx";
import { kept } from "./kept.ts";
import { useGrade } from "./trials.ts";

const FILE = "assignment.json";

/** `key` tells a row from the others while its fields are being typed in. */
type Row = Target & { key: number };
let rowsMade = 0;

interface Draft {
  /** The targets of the assignment that it started from. */
  origin?: Target[];
  question?: string;
  unlocked: string[];
  targets: Row[];
  seconds?: number;
  problem?: string;
  /** The file that was saved from the draft as it now stands. */
  saved?: string;
}

/** Starts from the open assignment, so that opening one is how it is revised. */
const draftOf = ({ layout: { question, locked, targets }, catalogue }: Session): Draft => ({
  origin: targets,
  question,
  unlocked: locked ? catalogue.parameters.map(({ id }) => id).filter((id) => !locked.includes(id)) : [],
  targets: (targets ?? [{ metric: "slide_worst_cm" }]).map((target) => ({ ...target, key: rowsMade++ })),
});

const useDraft = kept(draftOf);

function assignmentOf(session: Session, core: Sandbox, draft: Draft): Coursework {
  const locked = session.catalogue.parameters.map(({ id }) => id).filter((id) => !draft.unlocked.includes(id));
  const view = { ...viewOf(session.layout, session.status.scene), question: draft.question, locked };
  return core.set_assignment(draft.seconds ?? core.run_length(), { ...view, targets: draft.targets });
}

function lackOf({ unlocked, targets }: Draft): string | undefined {
  if (unlocked.length === 0) return "Add a slider that students may move.";
  if (targets.length === 0) return "Add a target.";
  const isOpen = targets.some(({ min, max }) => (min ?? max) === undefined);
  return isOpen ? "Fill in “At least”, “At most” or both for each target." : undefined;
}

export function Editor({ session, shell }: Props): JSX.Element {
  const [draft, update] = useDraft(session);
  const [, updateCopy] = useCopy(session);
  const { unlocked, targets, seconds } = draft;
  const { parameters } = session.catalogue;
  const edit = (change: Partial<Draft>): void => update({ ...change, problem: undefined, saved: undefined });
  const opened = session.layout.targets;
  useLayoutEffect(() => {
    if (opened && opened !== draft.origin) edit(draftOf(session));
  }, [opened]);
  const length = session.use((core) => core.run_length());
  const measure = (core: Sandbox) => assignmentOf(session, core, { unlocked: [], targets: [], seconds }).attempt(core);
  // Live play grows on every tick, so it is measured again once it rests. Each load makes a new list of problems.
  const rested = seconds ?? (session.playing && session.driver === "player" ? undefined : length);
  const [start] = useGrade(session, measure, [session.values, session.status.scene, session.problems, rested]);

  const save = (): void => {
    const coursework = session.use((core) => assignmentOf(session, core, draft));
    const [problem, text] = [lackOf(draft) ?? coursework.problem(), coursework.file()];
    update({ problem, saved: problem ? undefined : text });
    if (problem) return;
    updateCopy({ file: { name: FILE, text } });
    saveText(FILE, text);
  };
  return (
    <div class="form">
      <p>Students get the run on screen, with the sliders where you have put them.</p>
      <Question text={draft.question} onChange={(question) => edit({ question })} />
      <h3>Sliders they may move</h3>
      <ul class="chosen">
        {parameters
          .filter(({ id }) => unlocked.includes(id))
          .map((spec) => (
            <li key={spec.id} title={spec.id}>
              {sliderLabel(spec)}
              <IconButton
                icon="close"
                label={`Lock ${spec.label}`}
                onClick={() => edit({ unlocked: unlocked.filter((id) => id !== spec.id) })}
              />
            </li>
          ))}
      </ul>
      <SliderSelect
        specs={parameters.filter(({ id }) => !unlocked.includes(id))}
        label="Add a slider"
        value=""
        onChange={(id) => edit({ unlocked: [...unlocked, id] })}
      />
      <h3>Targets</h3>
      {targets.map((row) => (
        <TargetRow
          key={row.key}
          session={session}
          row={row}
          now={start?.metrics?.[row.metric as Metric]}
          onChange={(next) => edit({ targets: targets.flatMap((other) => (other === row ? (next ?? []) : other)) })}
        />
      ))}
      <button type="button" onClick={() => edit({ targets: [...targets, { metric: "pop_cm", key: rowsMade++ }] })}>
        Add a target
      </button>
      <div class="fields">
        <NumberField label="Seconds" value={seconds} placeholder={length} onChange={(seconds) => edit({ seconds })} />
        <button type="button" class="primary" onClick={() => session.attempt(save)}>
          Save the assignment
        </button>
      </div>
      {draft.problem && <p role="alert">{draft.problem}</p>}
      {draft.saved && <HandOut session={session} shell={shell} text={draft.saved} />}
    </div>
  );
}

interface RowProps {
  session: Session;
  row: Row;
  /** The metric with the sliders as they are. */
  now: number | undefined;
  /** With nothing, the row is removed. */
  onChange: (row?: Row) => void;
}

function TargetRow({ session, row, now, onChange }: RowProps): JSX.Element {
  return (
    <fieldset class="target" aria-label="Target">
      <MetricSelect
        session={session}
        label="Metric"
        value={row.metric as Metric}
        onChange={(metric) => onChange({ ...row, metric })}
      />
      <IconButton icon="close" label="Remove this target" onClick={() => onChange()} />
      <div class="fields">
        <NumberField label="At least" value={row.min} placeholder="any" onChange={(min) => onChange({ ...row, min })} />
        <NumberField label="At most" value={row.max} placeholder="any" onChange={(max) => onChange({ ...row, max })} />
        <span>
          Now <b>{now === undefined ? "…" : fixed(now, 2)}</b>
        </span>
      </div>
    </fieldset>
  );
}
