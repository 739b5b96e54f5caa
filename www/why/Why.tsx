// The tab that answers "why did it do that?" for the tick on screen.

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { openEditor } from "../build/mode.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Diagrams } from "../drawings/Diagram.tsx";
import { anatomy, explain_tick } from "../pkg/footwork.js";
import { useReadings } from "../ui/hooks.ts";
import { BlendSpace } from "./BlendSpace.tsx";
import { Layers } from "./Layers.tsx";
import { StateGraph } from "./StateGraph.tsx";
import { TransitionLog } from "./TransitionLog.tsx";

export function Why({ session, shell }: { session: Session; shell: Shell }): JSX.Element | null {
  useReadings(session);
  const { joints } = useMemo(anatomy, []);
  const [joint, setJoint] = useState("head");
  if (session.crash) return null;
  const { transitions, space, layers, clips: playing } = session.use((core) => explain_tick(core, joint));

  return (
    <div class="why groups">
      <Section title="State graph" open>
        <StateGraph graph={session.graph.states()} state={session.state()} taken={transitions[0]?.edge} />
      </Section>
      <Section title="Transitions" open>
        <TransitionLog transitions={transitions} />
      </Section>
      <Section title="Drawings">
        <Diagrams session={session} />
      </Section>
      <Section title="Blend space">
        <BlendSpace space={space} playing={playing} />
      </Section>
      <Section title="Layers">
        <Layers session={session} layers={layers} joints={joints} joint={joint} onPick={setJoint} />
      </Section>
      <Section title="The whole graph">
        <p>The character is this graph of nodes. Change it, and the run replays with yours.</p>
        <button type="button" onClick={() => openEditor(session, "graph")}>
          Edit the graph
        </button>
      </Section>
      <Section title="Clips and joint angles">
        <p>Watch any clip alone or under an additive, and any imported file on its own rig.</p>
        <button type="button" onClick={() => shell.update({ browsing: {} })}>
          Browse clips
        </button>
        <p>Compare a steady walk or run with a person's.</p>
        <button
          type="button"
          onClick={() => session.arrange({ plots: [["angle.thigh"], ["angle.knee"], ["angle.upper_arm"]] })}
        >
          Plot joint angles
        </button>
      </Section>
    </div>
  );
}

interface SectionProps {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}

function Section({ title, open = false, children }: SectionProps): JSX.Element {
  const [shown, setShown] = useState(open);
  return (
    <details open={shown} onToggle={(event) => setShown(event.currentTarget.open)}>
      <summary>{title}</summary>
      <div>{shown && children}</div>
    </details>
  );
}
