// The enemy's behaviour tree, with each node's answer on the tick on screen.

import type { JSX } from "preact";
import type { Session } from "../core/session.ts";
import { behaviour_tree, type Outline, type Verdict } from "../pkg/footwork.js";
import { useReadings } from "../ui/hooks.ts";
import { titled } from "../ui/text.ts";

const MARKS: Record<Verdict, string> = { skipped: "·", failure: "✗", running: "▶", success: "✓" };

const KINDS: Record<string, string> = {
  selector: "Selector: tries each child in order until one does not fail",
  sequence: "Sequence: runs its children in order, and asks its conditions again on every tick",
  memory: "Sequence with memory: it goes on from its running child",
  condition: "Condition",
  task: "Task",
};

/** Over the picture. A branch that is not running shows only the condition that failed. */
export function BehaviourTree({ session }: { session: Session }): JSX.Element | null {
  useReadings(session);
  const shown = !session.crash && session.layout.overlays.includes("behaviour");
  const tree = shown ? session.use(behaviour_tree) : undefined;
  if (!tree) return null;
  return (
    <ol class="tree" aria-label="The enemy's behaviour tree">
      {tree.children.map((branch) => (
        <Branch key={branch.name} node={branch} />
      ))}
    </ol>
  );
}

function Branch({ node }: { node: Outline }): JSX.Element {
  const running = node.status === "running";
  const cause = node.children.find((child) => child.status === "failure");
  return (
    <li class={node.status} aria-current={running && node.kind === "task"} title={KINDS[node.kind]}>
      <span role="img" aria-label={node.status}>
        {MARKS[node.status]}
      </span>
      <span>
        {titled(node.name)}
        {node.kind === "condition" && "?"}
      </span>
      {!running && cause && <small>{cause.name}?</small>}
      {running && node.children.length > 0 && (
        <ol>
          {node.children.map((child) => (
            <Branch key={child.name} node={child} />
          ))}
        </ol>
      )}
    </li>
  );
}
