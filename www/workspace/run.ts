// The workspace's parts that the core or the session holds: the run, and how it is set and shown.

import { NO_SCRIPTS } from "../code/scripts.ts";
import type { Layout } from "../core/layout.ts";
import type { Session } from "../core/session.ts";
import { DEFAULT_GRAPH } from "../graph/graph.ts";
import {
  edited_ids,
  graph_json,
  is_view,
  type Place,
  place_of,
  restore_parts,
  set_edited,
  steering_of,
  tuning_of,
} from "../pkg/footwork.js";
import type { TwinSetup } from "../twin/twin.ts";
import type { Parts } from "./history.ts";

/** Where a run comes from. `play` is the user's own, which goes on for as long as they like. */
const KINDS = ["demonstration", "recording", "play"] as const;
export type Kind = (typeof KINDS)[number];

export const SLIDERS = ["sliders", "edited"];
export const RUN = ["run", "kind", "place", ...SLIDERS];
export const CORE = [...RUN, "graph", "scripts", "imports", "twin", "view"];

const READERS: Record<string, (session: Session) => string | undefined> = {
  run: (session) => session.use(steering_of),
  kind: (session) => session.kind,
  place: (session) => JSON.stringify({ ...session.use(place_of), playing: session.playing }),
  sliders: (session) => session.use(tuning_of),
  edited: (session) => session.use(edited_ids).join(" "),
  graph: (session) => session.use((core) => graph_json(core, false)),
  scripts: (session) => session.scripts.json(),
  imports: (session) => JSON.stringify(session.imports.current),
  twin: (session) => JSON.stringify(session.twin.get()),
  view: (session) => JSON.stringify(session.layout),
};

export function readCore(session: Session, name: string): string | null {
  return READERS[name]?.(session) ?? null;
}

/** Puts back those of the parts that are ours. If it throws, nothing has changed. */
export function putCore(session: Session, parts: Parts): void {
  const text = (name: string): string | undefined => parts[name] ?? undefined;
  const json = <T>(name: string): T | undefined => JSON.parse(text(name) ?? "null") ?? undefined;
  const [place, twin, layout] = [
    json<Place & { playing: boolean }>("place"),
    json<TwinSetup>("twin"),
    json<Layout>("view"),
  ];
  const kind = (text("kind") ?? session.kind) as Kind;
  if (!KINDS.includes(kind) || (layout && !isLayout(session, layout))) throw new Error("its view is damaged");

  const graph = "graph" in parts ? (text("graph") ?? DEFAULT_GRAPH) : undefined;
  const scripts = "scripts" in parts ? (text("scripts") ?? NO_SCRIPTS) : undefined;
  if (graph || scripts || ["run", "sliders", "imports"].some(text)) {
    const problem = session.use((core) =>
      restore_parts(core, text("run"), text("sliders"), text("imports"), graph, scripts, place),
    );
    if (problem) throw new Error(problem);
    session.imports.follow();
  }
  if ("edited" in parts) session.use((core) => set_edited(core, text("edited")?.split(" ").filter(Boolean) ?? []));
  if (layout) session.layout = layout;
  if (place) session.returnTo(kind, place.playing);
  if (layout?.lesson || layout?.build) session.study.unfolded = Boolean(layout.lesson);
  if ("twin" in parts) session.twin.set(twin);
}

function isLayout({ catalogue }: Session, layout: Layout): boolean {
  const isSignal = (id: string): boolean => catalogue.signals.some((signal) => signal.id === id);
  return is_view(layout) && Array.isArray(layout.overlays) && layout.plots?.flat().every(isSignal);
}
