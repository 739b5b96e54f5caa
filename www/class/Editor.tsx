// Where a teacher turns the present run into an assignment.

import type { JSX } from "preact";
import { viewOf } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import { type Coursework, is_view, type Sandbox, type Target } from "../pkg/footwork.js";
import { Question } from "../share/Assignment.tsx";
import { IconButton } from "../ui/Icon.tsx";
import { fixed } from "../ui/text.ts";
import type { Note } from "../workspace/workspace.ts";
import type { Props } from "./Class.tsx";
import { HandOut, keepCopy } from "./copy.tsx";
import { type Metric, MetricSelect, NumberField, SliderSelect, saveText, sliderLabel } from "./fields.tsx";
import { handoutOf } from "./handout.ts";
import { kept } from "./kept.ts";
import { useGrade } from "./trials.ts";

const FILE = "assignment.json";

/** `key` tells a row from the others while its fields are being typed in. */
type Row = Target & { key: number };

interface Draft {
  /** The file of the assignment that it started from. */
  origin?: string;
  question?: string;
  unlocked: string[];
  targets: Row[];
  seconds?: number;
}

const DRAFT: Note<Draft> = {
  name: "draft assignment",
  accepts: ({ question, unlocked, targets, seconds }) =>
    Boolean(unlocked && targets) && is_view({ question, locked: unlocked, targets, over: seconds }),
};

/** Starts from the open assignment, so that opening one is how it is revised. */
function draftOf(session: Session): Draft {
  const [kept, origin] = [session.workspace.get(DRAFT), handoutOf(session)?.file];
  if (kept && (origin === undefined || origin === kept.origin)) return kept;
  const { question, locked, targets } = session.layout;
  return {
    origin,
    question,
    unlocked: locked ? session.catalogue.parameters.map(({ id }) => id).filter((id) => !locked.includes(id)) : [],
    targets: (targets ?? [{ metric: "slide_worst_cm" }]).map((target, key) => ({ ...target, key })),
  };
}

/** The last try at saving: the file or the problem, and all that it was made from. */
const useOutcome = kept<{ source?: string; saved?: string; problem?: string }>(() => ({}));

function sourceOf({ workspace }: Session, draft: Draft): string {
  return JSON.stringify([draft, ...["run", "sliders", "imports", "twin", "view"].map((part) => workspace.read(part))]);
}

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
  const draft = draftOf(session);
  const [outcome, update] = useOutcome(session);
  const isCurrent = outcome.source !== undefined && outcome.source === sourceOf(session, draft);
  const { unlocked, targets, seconds } = draft;
  const { parameters } = session.catalogue;
  /** Typing in one field is one step. */
  const edit = (change: Partial<Draft>, gesture?: string): void =>
    session.workspace.change({ label: "Change the assignment", gesture }, () =>
      session.workspace.set(DRAFT, { ...draft, ...change }),
    );
  const editRow = (row: Row, next?: Row): void =>
    edit({ targets: targets.flatMap((other) => (other === row ? (next ?? []) : other)) }, next && `target ${row.key}`);
  const newKey = Math.max(-1, ...targets.map(({ key }) => key)) + 1;
  const length = session.use((core) => core.run_length());
  const measure = (core: Sandbox) => assignmentOf(session, core, { unlocked: [], targets: [], seconds }).attempt(core);
  // Live play grows on every tick, so it is measured again once it rests.
  const rested = seconds ?? (session.playing && session.driver === "player" ? undefined : length);
  const [start] = useGrade(session, measure, [session.workspace.history.last, rested]);

  const save = (): void => {
    const coursework = session.use((core) => assignmentOf(session, core, draft));
    const [problem, text] = [lackOf(draft) ?? coursework.refusal(), coursework.file()];
    update({ source: sourceOf(session, draft), problem, saved: problem ? undefined : text });
    if (problem) return;
    keepCopy(session, { name: FILE, text });
    saveText(FILE, text);
  };
  return (
    <div class="form">
      <p>Students get the run on screen, with the sliders where you have put them.</p>
      <Question text={draft.question} onChange={(question) => edit({ question }, "question")} />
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
          onChange={(next) => editRow(row, next)}
        />
      ))}
      <button type="button" onClick={() => edit({ targets: [...targets, { metric: "pop_cm", key: newKey }] })}>
        Add a target
      </button>
      <div class="fields">
        <NumberField
          label="Seconds"
          value={seconds}
          placeholder={length}
          onChange={(seconds) => edit({ seconds }, "seconds")}
        />
        <button type="button" class="primary" onClick={() => session.attempt(save)}>
          Save the assignment
        </button>
      </div>
      {isCurrent && outcome.problem && <p role="alert">{outcome.problem}</p>}
      {isCurrent && outcome.saved && <HandOut session={session} shell={shell} text={outcome.saved} />}
      {!isCurrent && outcome.saved && <p role="status">This has changed since you saved it. Save again for a link.</p>}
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
