// The board, with the weights and the active states of the tick on screen.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { graph_activity } from "../pkg/footwork.js";
import { useReadings } from "../ui/hooks.ts";
import { type Doc, nodeOf } from "./document.ts";
import { type FlowProps, mountFlow } from "./Flow.tsx";

type Props = Omit<FlowProps, "weights" | "glowing"> & { session: Session; doc: Doc; machine: string | undefined };

export function LiveBoard({ session, doc, machine, ...props }: Props): JSX.Element {
  useReadings(session);
  const host = useRef<HTMLDivElement>(null);
  const flow = useRef<ReturnType<typeof mountFlow>>(null);
  useLayoutEffect(() => {
    flow.current = host.current && mountFlow(host.current);
    return () => flow.current?.close();
  }, []);
  useLayoutEffect(() => {
    const activity = session.crash ? [] : session.use(graph_activity);
    const states = activity.flatMap(([id, , state]) => nodeOf(doc, id)?.inputs[state ?? -1] ?? []);
    const active = activity.find(([id]) => id === machine)?.[2];
    const glowing = props.board.boxes.filter((box) =>
      box.sort === "state" ? box.ports[0]?.index === active : box.nodes.some((id) => states.includes(id)),
    );
    const weights = new Map(activity.map(([id, weight]) => [id, weight]));
    flow.current?.show({ ...props, weights, glowing: glowing.map(({ id }) => id) });
  });
  return <div class="board" ref={host} />;
}
