// `session.scripts`: the learner's functions that run in the place of ours, and what they have typed for each.

import type { Session } from "../core/session.ts";
import {
  type Exercise,
  exercise_link,
  exercises,
  type Stopped,
  scripts_json,
  set_scripts,
  try_scripts,
} from "../pkg/footwork.js";
import type { Note } from "../workspace/workspace.ts";

export const NO_SCRIPTS = "{}";

/** What is in this project's editor, and the script that ran when it was typed. */
function draftNote(id: string): Note<{ source: string; over?: string }> {
  return { name: `draft of ${id}`, accepts: ({ source }) => typeof source === "string" };
}

/** The last that was typed in any project. */
function latestNote(id: string): Note<string> {
  return { name: `footwork.exercise.${id}`, accepts: (source) => typeof source === "string" };
}

export class Scripts {
  constructor(private readonly session: Session) {}

  json(twin = false): string {
    return this.session.use((core) => scripts_json(core, twin));
  }

  /** Each source, by its exercise's id. */
  all(): Record<string, string> {
    return JSON.parse(this.json());
  }

  /** Replays the run with other scripts as one step of undo, or changes nothing and returns why not. */
  set(json: string, label = "Change the code"): string | undefined {
    return this.isLocked ? "the code is locked by this link" : this.put(json, label);
  }

  get isLocked(): boolean {
    return Boolean(this.session.layout.locked?.length);
  }

  /** The same for the one function that an assignment asks for, unless it would meet a fault in the run. */
  runAssigned(id: string, source: string): Stopped | undefined {
    const json = JSON.stringify({ ...this.all(), [id]: source });
    const stopped = this.session.use((core) => try_scripts(core, json));
    if (!stopped) this.put(json, "Run code");
    return stopped;
  }

  /** What the editor shows. A script that has arrived since the last typing, as by a link, comes before the draft. */
  sourceOf({ id, starter }: Exercise): string {
    const { workspace } = this.session;
    const [running, draft] = [this.all()[id], workspace.get(draftNote(id))];
    if (draft && (running === undefined || running === draft.over)) return draft.source;
    return running ?? workspace.get(latestNote(id)) ?? starter;
  }

  type(id: string, source: string): void {
    const { workspace } = this.session;
    workspace.change({ label: "Type code", gesture: `code ${id}` }, () => {
      workspace.set(draftNote(id), { source, over: this.all()[id] });
      workspace.set(latestNote(id), source);
    });
  }

  /** Has a source drive the character, unless it would meet a fault in the run: then the last good one carries on. */
  run(id: string, source: string): Stopped | undefined {
    const { session } = this;
    const json = JSON.stringify({ ...this.all(), [id]: source });
    const stopped = session.use((core) => try_scripts(core, json));
    if (stopped?.exercise === id) return stopped;
    // It is one step with the typing that led to it.
    session.workspace.change({ label: "Run code", gesture: `code ${id}` }, () => {
      if (!this.set(json)) session.workspace.set(draftNote(id), { source, over: source });
    });
    session.workspace.endGesture();
    return undefined;
  }

  /** Gives a function back to our own code. What was typed for it is kept. */
  stop(id: string): void {
    const { workspace } = this.session;
    const { [id]: source, ...others } = this.all();
    workspace.change({ label: "Use our code again" }, () => {
      if (source !== undefined && workspace.get(draftNote(id))?.over !== source)
        workspace.set(draftNote(id), { source });
      this.set(JSON.stringify(others));
    });
  }

  /** Plays the run that shows an exercise at work, on our graph, with the learner's other scripts. */
  open(exercise: Exercise): void {
    const { session } = this;
    session.replace(`Open the exercise “${exercise.title}”`, () => {
      this.leave();
      session.graph.putAside();
      const [json, source] = [this.json(), this.sourceOf(exercise)];
      session.load(exercise_link(exercise.id) ?? "");
      this.set(json);
      this.run(exercise.id, source);
      session.rewind.repeatAll();
    });
  }

  /** Takes away the faults that the open exercise has set up: its starter, and the sliders that its run has moved. */
  leave(): void {
    const { session } = this;
    const exercise = session.layout.exercise && exercises().find(({ id }) => id === session.layout.exercise);
    if (!exercise) return;
    session.workspace.change({ label: "Leave the exercise" }, () => {
      if (this.all()[exercise.id] === exercise.starter) this.stop(exercise.id);
      const fields = new URLSearchParams(exercise_link(exercise.id));
      const moved = session.catalogue.parameters.filter(({ id }) => fields.get(id) === String(session.values.get(id)));
      if (moved.length > 0) session.sliders.holdThroughout(moved.map((spec) => [spec.id, spec.default]));
      session.arrange({ exercise: undefined });
    });
  }

  private put(json: string, label: string): string | undefined {
    const { session } = this;
    return session.workspace.change({ label, touches: ["scripts"] }, () => {
      const problem = session.use((core) => set_scripts(core, json));
      session.refresh("change");
      return problem;
    });
  }
}
