// An assignment as its form holds it, which is as its file does.

import type { Brief, Coding, Settings } from "../../class/brief.ts";
import { viewOf } from "../../core/layout.ts";
import type { Session } from "../../core/session.ts";
import type { Json } from "../../graph/document.ts";
import { shown_fields, type Target } from "../../pkg/footwork.js";
import { Drafts } from "../drafts.ts";
import type { Change } from "../form.tsx";
import { type Run, runOnScreen } from "../screen.ts";

export type TrialFields = Coding["trials"][number];
export type HiddenRun = Pick<Run, "scene" | "seconds" | "seed" | "params" | "input"> & {
  name: string;
  targets?: Target[];
};

export interface AssignmentDraft extends Omit<Brief, "hidden"> {
  version: number;
  question?: string;
  view?: string;
  scenario: Run;
  unlocked: string[];
  targets: Target[];
  hidden?: (HiddenRun | { trial: TrialFields })[];
  solution?: { params?: Settings; graph?: Json; source?: string };
}

export interface FormProps {
  session: Session;
  draft: AssignmentDraft;
  change: Change<AssignmentDraft>;
}

export const ASSIGNMENTS = new Drafts<AssignmentDraft>(
  "assignment",
  ({ scenario, unlocked, targets }) => Boolean(scenario) && Array.isArray(unlocked) && Array.isArray(targets),
);

export function takeStart(session: Session): Pick<AssignmentDraft, "scenario" | "view"> {
  const view = session.use((core) => shown_fields(core, viewOf(session.layout, session.status.scene)));
  return { scenario: runOnScreen(session), view };
}

export function hiddenRuns({ hidden = [] }: AssignmentDraft): HiddenRun[] {
  return hidden.filter((entry) => "name" in entry);
}

export function hiddenTrials({ hidden = [] }: AssignmentDraft): TrialFields[] {
  return hidden.flatMap((entry) => ("trial" in entry ? entry.trial : []));
}

export function hiddenOf(runs: HiddenRun[], trials: TrialFields[]): Pick<AssignmentDraft, "hidden"> {
  return { hidden: [...runs, ...trials.map((trial) => ({ trial }))] };
}

/** What the core would accept, but no student could do. */
export function lackOf(draft: AssignmentDraft): string | undefined {
  const { unlocked, graph, clips, exercise, written = [], targets } = draft;
  const isMeasured = unlocked.length > 0 || graph || clips;
  if (!isMeasured && !exercise && written.length === 0)
    return "Give students something to make, such as a slider to move";
  if (written.some((question) => !question.trim())) return "Type each written question";
  if (isMeasured && targets.length + hiddenRuns(draft).length + written.length === 0) return "Add a target";
  const isOpen = targets.some(({ min, max }) => (min ?? max) === undefined);
  return isOpen ? "Fill in “At least”, “At most” or both for each target" : undefined;
}
