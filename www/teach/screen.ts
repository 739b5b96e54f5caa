// What a teacher takes from the sandbox, and shows in it again.

import type { Settings } from "../class/brief.ts";
import type { Session } from "../core/session.ts";
import type { Json } from "../graph/document.ts";
import { run_length, type Scene, settled_file, type Value } from "../pkg/footwork.js";
import { short, titled } from "../ui/text.ts";

/** A scenario, as its file has it. */
export interface Run {
  scene?: Scene;
  seconds?: number;
  seed?: number;
  params?: Settings;
  graph?: Json;
  scripts?: Record<string, string>;
  imports?: Json;
  input?: Json[];
}

/** With the sliders that have been moved holding from its start. */
export function runOnScreen(session: Session, longest = Number.POSITIVE_INFINITY): Run {
  const { version: _, ...run } = JSON.parse(
    session.use((core) => settled_file(core, Math.min(run_length(core), longest))),
  );
  return run;
}

/** Those of the values that differ from a base. A parameter that either leaves out is at its default. */
export function differences({ catalogue }: Session, values: Settings = {}, base: Settings = {}): Settings {
  const plain = (value: Value): Value => (typeof value === "number" ? short(value) : value);
  const pairs = catalogue.parameters.map(({ id, default: usual }) => [
    id,
    plain(values[id] ?? usual),
    plain(base[id] ?? usual),
  ]);
  return Object.fromEntries(pairs.filter(([, value, old]) => value !== old));
}

export function runInWords({ scene = "flat", seconds, input = [], graph, scripts, imports }: Run): string {
  const extras = [graph && "a graph of your own", scripts && "your code", imports && "your files"].filter(Boolean);
  const entries = `${input.length} ${input.length === 1 ? "entry" : "entries"} of input`;
  return [titled(scene), `${seconds} s`, entries, ...extras].join(", ");
}

/** Plays a scenario or a link on a loop. A fault is told as any link's is. */
export function show(session: Session, run: Run | string): void {
  const text = typeof run === "string" ? run : JSON.stringify({ version: session.catalogue.version, ...run });
  session.attempt(() =>
    session.replace("Show a run", () => {
      const { plots, overlays } = session.layout;
      session.load(text);
      session.arrange(typeof run === "string" ? { build: undefined } : { plots, overlays });
      session.rewind.repeatAll();
    }),
  );
}
