// `window.footwork`: what course scripts and outside checks call.

import type { Footwork } from "../../package/footwork-sandbox.d.ts";
import { type Metrics, problem_of_link, type Value } from "../pkg/footwork.js";
import type { Session } from "./session.ts";

export type { Footwork };

export function createApi(starting: Promise<Session>): Footwork {
  let started: Session | undefined;
  const session = (): Session => {
    if (!started) throw new Error("Footwork has not started yet: await footwork.ready first");
    // A script reads its answer at once, so the run cannot take frames to get where it is going.
    if (started.status.progress !== undefined) started.rewind.arrive();
    return started;
  };
  /** Keys that are held meanwhile steer the script's steps, and do not start the run. */
  const stepping = <T>(action: (session: Session) => T): T => {
    const result = action(session());
    session().isStepped = true;
    return result;
  };
  return {
    ready: starting.then(async (value) => {
      started = value;
      await Promise.all([value.imports.restored, value.study.courses.fetchRest()]);
    }),
    load: (source) => stepping((it) => load(it, typeof source === "string" ? source : JSON.stringify(source ?? []))),
    play: () => session().play(),
    pause: () => session().pause(),
    step: (ticks = 1) => stepping((it) => it.step(whole(ticks, "step"))),
    seek: (tick) => stepping((it) => it.seek(whole(tick, "seek"))),
    get: (id) => read(session(), id),
    set(id, value) {
      const problem = session().sliders.script(String(id), value);
      if (problem) throw new Error(problem);
    },
    digest: () => session().use((core) => core.digest()),
    link() {
      const link = session().link();
      const problem = problem_of_link(link);
      if (problem) throw new Error(problem);
      return link;
    },
  };
}

/** Until the user has made something, a script's run is where they start, and there is nothing to undo. */
function load(session: Session, text: string): string[] {
  return session.project.hasWork ? session.load(text) : session.workspace.unrecorded(() => session.load(text));
}

function whole(ticks: number, method: string): number {
  if (Number.isInteger(ticks) && ticks >= 0) return ticks;
  throw new Error(`${method} takes a whole number of ticks from 0 up, not ${String(ticks)}`);
}

function read(session: Session, id: string): Value | string | null {
  const parameter = session.values.get(id);
  if (parameter !== undefined) return parameter;
  if (id === "state") return session.state();
  if (session.catalogue.signals.some((signal) => signal.id === id)) {
    return session.use((core) => core.signal(id)) ?? null;
  }
  const { status } = session;
  if (id === "tick" || id === "time") return status[id];
  if (Object.hasOwn(status.metrics, id)) return status.metrics[id as keyof Metrics];
  throw new Error(`unknown parameter, signal or metric ${JSON.stringify(id)}`);
}
