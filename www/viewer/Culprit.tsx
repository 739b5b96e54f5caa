// Marks the joint at which a metric was worst, for as long as that tick is shown.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../core/session.ts";
import { joint_spot } from "../pkg/footwork.js";
import { useTopic } from "../ui/hooks.ts";
import { fixed } from "../ui/text.ts";

export function Culprit({ session }: { session: Session }): JSX.Element | null {
  useTopic(session, "change");
  const ring = useRef<HTMLDivElement>(null);
  const { cause } = session.rewind;
  useLayoutEffect(() => {
    const place = (): void => {
      const [element, viewer] = [ring.current, ring.current?.parentElement];
      if (!element || !viewer || !cause || session.crash) return;
      const [x = 0, y = 0] =
        session.use((core) => joint_spot(core, cause.joint, viewer.clientWidth, viewer.clientHeight)) ?? [];
      element.style.translate = `${x}px ${y}px`;
    };
    place();
    return session.on("picture", place);
  }, [session, cause]);
  if (!cause) return null;
  return (
    <div class="culprit" ref={ring}>
      <p class="chip" role="status" data-testid="cause">
        {cause.label} at {fixed(cause.time, 2)} s: <b>{cause.joint.replaceAll("_", " ")}</b>
        {cause.node && (
          <>
            , mostly from the node <b>{cause.node}</b>
          </>
        )}
      </p>
    </div>
  );
}
