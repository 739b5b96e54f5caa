import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Session, Topic } from "../core/session.ts";

/** Renders the calling component again whenever the session announces this topic. */
export function useTopic(session: Session, topic: Topic): void {
  const [, update] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => session.on(topic, () => update()), [session, topic]);
}
