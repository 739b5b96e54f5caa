// The twin: a second run of the same input, with parameters, a graph and scripts of its own.

import type { Session } from "../core/session.ts";
import { clear_twin, set_twin, type TwinMode, twin_values, type Value } from "../pkg/footwork.js";

export interface TwinSetup {
  /** A parameter that is left out gets the value that the run has now. */
  params: Record<string, Value | string>;
  mode: TwinMode;
  /** As JSON. Without them, it gets the run's. */
  graph?: string;
  scripts?: string;
}

export class Twin {
  constructor(private readonly session: Session) {}

  /** With every parameter. */
  get(): { params: Record<string, Value>; mode: TwinMode; graph: string; scripts: string } | undefined {
    const { session } = this;
    const mode = session.status.twin?.mode;
    if (!mode) return undefined;
    const params = Object.fromEntries(session.named(session.use(twin_values)));
    return { params, mode, graph: session.graph.json(true), scripts: session.scripts.json(true) };
  }

  /** Makes, changes or removes the twin, or returns why it cannot. Loading a scenario or link replaces it. */
  set(setup: TwinSetup | undefined): string | undefined {
    const { session } = this;
    if (setup && setup.mode !== "ghost" && setup.mode !== "side") return "a twin's mode must be ghost or side";
    const [ids, texts] = [Object.keys(setup?.params ?? {}), Object.values(setup?.params ?? {}).map(String)];
    return session.workspace.change({ label: setup ? "Set the twin" : "Remove the twin", touches: ["twin"] }, () => {
      const problem = session.use((core) =>
        setup ? set_twin(core, ids, texts, setup.mode, setup.graph, setup.scripts) : void clear_twin(core),
      );
      session.refresh("change");
      return problem;
    });
  }

  /** Freezes the present settings as the twin, or removes it. */
  toggle(): void {
    this.set(this.session.status.twin ? undefined : { params: {}, mode: "ghost" });
  }

  /** Exchanges the parameters, the graphs and the scripts of the run and the twin, for the whole run. */
  swap(): void {
    const { session } = this;
    const [twin, ours] = [this.get(), Object.fromEntries(session.values)];
    if (!twin) return;
    const [graph, scripts] = [session.graph.json(), session.scripts.json()];
    const lockedGraph =
      session.graph.isLocked && (graph !== twin.graph || scripts !== twin.scripts) ? "the graph" : undefined;
    const locked = session.layout.locked?.find((id) => twin.params[id] !== ours[id]) ?? lockedGraph;
    if (locked) {
      session.report([`${locked} is locked by this link`]);
      return;
    }
    session.workspace.change({ label: "Swap with the twin" }, () => {
      session.sliders.holdThroughout(Object.entries(twin.params));
      if (graph !== twin.graph) session.graph.set(twin.graph);
      if (scripts !== twin.scripts) session.scripts.set(twin.scripts);
      this.set({ params: ours, mode: twin.mode, graph, scripts });
    });
  }
}
