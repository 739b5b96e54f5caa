// The graphs of the run and of its twin.

import type { Session } from "../core/session.ts";
import type { StateGraph } from "../pkg/footwork.js";

/** How the default graph is written: as no difference from itself. */
export const DEFAULT_GRAPH = '{"changes":{}}';

export class Graph {
  /** What the core has said of each graph, with the number of the graph that it said it of. */
  private readonly known = new Map<string, [serial: number, value: unknown]>();

  constructor(private readonly session: Session) {}

  /** As short as it can be written. */
  json(twin = false): string {
    return this.kept("json", twin, () => this.session.use((core) => core.graph_json(twin)));
  }

  /** Whole, as `footwork graph` prints it. */
  text(): string {
    return this.kept("text", false, () => this.session.use((core) => core.graph_text()));
  }

  states(): StateGraph {
    return this.kept("states", false, () => this.session.use((core) => core.state_graph()));
  }

  /** The names of the `state` signal's values. */
  stateNames(twin = false): string[] {
    return this.kept("names", twin, () => this.session.use((core) => core.state_names(twin)));
  }

  /** The same for a plot of both runs, whose own states may share a number. */
  bothStateNames(): string[] {
    const [ours, theirs] = [this.stateNames(), this.stateNames(true)];
    const both = (_: unknown, value: number): string =>
      [...new Set([ours[value] ?? [], theirs[value] ?? []].flat())].join(" / ");
    return Array.from({ length: Math.max(ours.length, theirs.length) }, both);
  }

  get isLocked(): boolean {
    return Boolean(this.session.layout.locked?.length);
  }

  /** Replays the run with another graph as one step of undo, or changes nothing and returns why not. */
  set(json: string): string | undefined {
    const { session } = this;
    if (this.isLocked) return "the graph is locked by this link";
    return session.workspace.change({ label: "Change the graph", touches: ["graph"] }, () => {
      const problem = session.use((core) => core.set_graph(json));
      session.refresh("change");
      return problem;
    });
  }

  private kept<T>(what: string, twin: boolean, read: () => T): T {
    const [key, { status }] = [`${what} ${twin}`, this.session];
    const serial = (twin ? status.twin?.graph : undefined) ?? status.graph;
    if (this.known.get(key)?.[0] !== serial) this.known.set(key, [serial, read()]);
    return this.known.get(key)?.[1] as T;
  }
}
