import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Session, Topic } from "../core/session.ts";

/** How often numbers and names are rewritten during play. */
export const READINGS_A_SECOND = 10;

export function useRenderer(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** Renders the calling component again whenever the session announces this topic. */
export function useTopic(session: Session, topic: Topic): void {
  const render = useRenderer();
  useLayoutEffect(() => session.on(topic, () => render()), [session, topic]);
}

/** Like the topic `tick`, but during play only as often as text can be read. */
export function useReadings(session: Session): void {
  const render = useRenderer();
  useLayoutEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const due = (): void => {
      timer = undefined;
      render();
    };
    const stop = session.on("tick", () => {
      if (!session.playing) render();
      else timer ??= setTimeout(due, 1000 / READINGS_A_SECOND);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [session]);
}
