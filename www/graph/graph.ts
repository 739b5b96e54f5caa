// The graphs of the run and of its twin.

import { handoutOf } from "../class/handout.ts";
import type { Session } from "../core/session.ts";
import { graph_json, graph_text, type StateGraph, set_graph, state_graph, state_names } from "../pkg/footwork.js";
import type { Note } from "../workspace/workspace.ts";
import type { Doc } from "./document.ts";

/** How the default graph is written: as no difference from itself. */
export const DEFAULT_GRAPH = '{"changes":{}}';

/** The graph that the user last worked on, which a lesson or an exercise may have put aside, and those before it. */
const OWN: Note<string> = { name: "own graph", accepts: (json) => typeof json === "string" };
const EARLIER: Note<string[]> = {
  name: "earlier graphs",
  accepts: (all) => all.every((json) => typeof json === "string"),
};
const MOST_EARLIER = 20;

export class Graph {
  /** What the core has said of each graph, with the number of the graph that it said it of. */
  private readonly known = new Map<string, [serial: number, value: unknown]>();

  constructor(private readonly session: Session) {}

  /** As short as it can be written. */
  json(twin = false): string {
    return this.kept("json", twin, () => this.session.use((core) => graph_json(core, twin)));
  }

  /** Whole, as `footwork graph` prints it. */
  text(): string {
    return this.kept("text", false, () => this.session.use(graph_text));
  }

  /** The same as data, which must not be changed. */
  whole(): Doc {
    return this.kept("whole", false, () => JSON.parse(this.text()));
  }

  get isDefault(): boolean {
    return this.json() === DEFAULT_GRAPH;
  }

  states(): StateGraph {
    return this.kept("states", false, () => this.session.use(state_graph));
  }

  /** The names of the `state` signal's values. */
  stateNames(twin = false): string[] {
    return this.kept("names", twin, () => this.session.use((core) => state_names(core, twin)));
  }

  /** The same for a plot of both runs, whose own states may share a number. */
  bothStateNames(): string[] {
    const [ours, theirs] = [this.stateNames(), this.stateNames(true)];
    const both = (_: unknown, value: number): string =>
      [...new Set([ours[value] ?? [], theirs[value] ?? []].flat())].join(" / ");
    return Array.from({ length: Math.max(ours.length, theirs.length) }, both);
  }

  /** An assignment may free its nodes, or only its clips. */
  get isLocked(): boolean {
    return Boolean(this.session.layout.locked?.length) && !handoutOf(this.session)?.brief.graph;
  }

  /** Replays the run with another graph as one step of undo, or changes nothing and returns why not. */
  show(json: string): string | undefined {
    const { session } = this;
    const handout = handoutOf(session);
    if (this.isLocked && !handout?.brief.clips) return "the graph is locked by this link";
    const breach = session.use(() => handout?.coursework.breach(json));
    if (breach) return `that ${breach}${breach.startsWith("adds") ? "" : ", which this assignment locks"}`;
    return session.workspace.change({ label: "Change the graph", touches: ["graph"] }, () => {
      const problem = session.use((core) => set_graph(core, json));
      session.refresh("change");
      return problem;
    });
  }

  /** The same for a graph that is the user's own work. */
  set(json: string, label = "Change the graph", gesture?: string): string | undefined {
    const { workspace, study } = this.session;
    return workspace.change({ label, gesture }, () => {
      const [before, problem] = [this.json(), this.show(json)];
      if (problem || this.json() === before) return problem;
      if (workspace.get(OWN) !== before) this.shelve(workspace.get(OWN));
      workspace.set(OWN, this.json());
      study.noteGraph();
      return undefined;
    });
  }

  /** `change` works on a copy, and may refuse with a `RangeError`. */
  readonly edit = (label: string, change: (doc: Doc) => void, gesture?: string): string | undefined => {
    const doc = structuredClone(this.whole());
    try {
      change(doc);
    } catch (error) {
      if (error instanceof RangeError) return error.message;
      throw error;
    }
    return this.set(JSON.stringify(doc), label, gesture);
  };

  /** The graph that is left goes among the earlier ones. */
  startFrom(doc: Doc): string | undefined {
    const { session } = this;
    return session.workspace.change({ label: "Start another graph" }, () => {
      const [before, problem] = [this.json(), this.set(JSON.stringify(doc))];
      if (problem) return problem;
      this.shelve(before);
      session.arrange({ places: undefined });
      return undefined;
    });
  }

  /** Keeps the running graph as the user's own, before something else takes its place. */
  putAside(): void {
    const { workspace } = this.session;
    if (this.isDefault || workspace.get(OWN) === this.json()) return;
    this.shelve(workspace.get(OWN));
    workspace.set(OWN, this.json());
  }

  /** Brings that graph back, unless another than ours is running. */
  takeUpOwn(): void {
    const own = this.session.workspace.get(OWN);
    if (own && this.isDefault && !handoutOf(this.session)) this.show(own);
  }

  /** The latest first. */
  earlier(): string[] {
    const { workspace } = this.session;
    const all = new Set([workspace.get(OWN) ?? [], workspace.get(EARLIER) ?? []].flat());
    return [...all].filter((json) => json !== this.json() && json !== DEFAULT_GRAPH);
  }

  private shelve(json: string | undefined): void {
    const { workspace } = this.session;
    if (json === undefined || json === DEFAULT_GRAPH) return;
    workspace.set(EARLIER, [...new Set([json, ...(workspace.get(EARLIER) ?? [])])].slice(0, MOST_EARLIER));
  }

  private kept<T>(what: string, twin: boolean, read: () => T): T {
    const [key, { status }] = [`${what} ${twin}`, this.session];
    const serial = (twin ? status.twin?.graph : undefined) ?? status.graph;
    if (this.known.get(key)?.[0] !== serial) this.known.set(key, [serial, read()]);
    return this.known.get(key)?.[1] as T;
  }
}
