// Where a frame of the crowd goes, measured as it plays.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Costs } from "../core/costs.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { Parameter } from "../parameters/Parameter.tsx";
import { useReadings, useRenderer } from "../ui/hooks.ts";
import { fixed } from "../ui/text.ts";
import { QualityChoice } from "../viewer/QualityChoice.tsx";

/** Milliseconds for a frame at 60 a second. */
const BUDGET = 1000 / 60;
/** In a sandbox of fewer pixels either way it starts folded. */
const ROOMY = { width: 640, height: 480 };

const PARTS = [
  ["simulate", "Simulate", "Every character's controller, state machine, layers and feet"],
  ["pack", "Pack poses", "Blending between ticks, culling, and sending the joints to the GPU"],
  ["draw", "Draw calls", "Building the overlays and issuing the draw calls. The GPU does its work later"],
  ["page", "Plots and page", "The plots, the timeline and this panel"],
] as const;

export function Cost({ session, shell }: { session: Session; shell: Shell }): JSX.Element | null {
  useReadings(session);
  const render = useRenderer();
  useLayoutEffect(() => session.on("picture", () => session.playing || render()), [session]);
  const [open, setOpen] = useState(
    () => shell.root.clientWidth > ROOMY.width && shell.root.clientHeight > ROOMY.height,
  );
  const { stage } = shell;
  const count = session.catalogue.parameters.find(({ id }) => id === "crowd.count");
  if (!stage || !count || session.crash) return null;
  const { costs } = stage;
  return (
    <details class="cost" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Frame <b>{costs.frame > 0 ? `${fixed(costs.frame, 1)} ms` : "–"}</b>
        {costs.frame > 0 && ` · ${fixed(1000 / costs.frame, 0)} a second`}
      </summary>
      {costs.frame > 0 ? <Breakdown costs={costs} /> : <p>Play to measure it.</p>}
      <dl>
        <Row label="A character's tick" help="The time simulating, over the ticks and the characters updated in each">
          {costs.updates > 0 ? `${fixed((1000 * costs.simulate) / costs.updates, 1)} µs` : "–"}
        </Row>
        <Row label="In view" help="The rest are culled: simulated, but not drawn">
          {(costs.crowdDrawn + 1).toLocaleString("en")}
        </Row>
        <Row label={`Triangles in ${costs.drawCalls} calls`} help="One call draws everyone who has the same mesh">
          {costs.triangles.toLocaleString("en")}
        </Row>
      </dl>
      <Parameter session={session} spec={count} nameless />
      <QualityChoice shell={shell} now={stage.quality.name} />
    </details>
  );
}

function Breakdown({ costs }: { costs: Costs }): JSX.Element {
  const work = PARTS.reduce((sum, [part]) => sum + costs[part], 0);
  const whole = Math.max(work, costs.frame, BUDGET);
  const share = (ms: number): string => `${(100 * ms) / whole}%`;
  return (
    <>
      <div class="stack" title={`The mark is at ${fixed(BUDGET, 1)} ms, a frame at 60 a second`}>
        {PARTS.map(([part]) => (
          <i key={part} data-part={part} style={{ width: share(costs[part]) }} />
        ))}
        <i class="budget" style={{ left: share(BUDGET) }} />
      </div>
      <dl>
        {PARTS.map(([part, label, help]) => (
          <Row key={part} part={part} label={label} help={help}>
            {`${fixed(costs[part], 2)} ms`}
          </Row>
        ))}
        <Row part="rest" label="GPU and waiting" help="What is left: the GPU, the browser, and waiting for the screen">
          {`${fixed(Math.max(costs.frame - work, 0), 2)} ms`}
        </Row>
      </dl>
    </>
  );
}

interface RowProps {
  /** Gives it that part's colour. */
  part?: string;
  label: string;
  help: string;
  children: string;
}

function Row({ part, label, help, children }: RowProps): JSX.Element {
  return (
    <div title={help}>
      <dt>
        {part && <i data-part={part} />}
        {label}
      </dt>
      <dd>{children}</dd>
    </div>
  );
}
