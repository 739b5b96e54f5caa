import type { Session } from "../core/session.ts";
import type { ParamInfo, Value } from "../pkg/footwork.js";

export interface Difference {
  spec: ParamInfo;
  ours: Value;
  twin: Value;
}

/** The settings in which the twin differs from the run at the shown tick. */
export function differences(session: Session): Difference[] {
  const params = session.crash ? undefined : session.twin.get()?.params;
  return session.catalogue.parameters.flatMap((spec) => {
    const [ours, twin] = [session.values.get(spec.id), params?.[spec.id]];
    return ours === undefined || twin === undefined || ours === twin ? [] : { spec, ours, twin };
  });
}

export function written({ unit }: ParamInfo, value: Value): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return `${value} ${unit}`.replace("-", "−").trim();
}
