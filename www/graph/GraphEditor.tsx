// The graph editor: a board of boxes and wires, and a form for what is chosen on it.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { handoutOf } from "../class/handout.ts";
import type { Session } from "../core/session.ts";
import type { Shell } from "../core/shell.ts";
import { choose_node, type KindInfo } from "../pkg/footwork.js";
import { Menu } from "../ui/Entry.tsx";
import { Icon } from "../ui/Icon.tsx";
import { AddNode, StartFrom } from "./AddNode.tsx";
import { type Box, boardOf, boardOfMachine, boxId, type Port, withPlaces } from "./boxes.ts";
import { type Doc, type Edit, type GraphNode, nodeOf, userOf } from "./document.ts";
import { GraphText } from "./GraphText.tsx";
import { type Focus, Inspector } from "./Inspector.tsx";
import { LiveBoard } from "./LiveBoard.tsx";
import { addTransition, isMachine, rulesOf, statesOf } from "./machine.ts";
import { OwnSliders } from "./OwnSliders.tsx";
import { valuesOf } from "./vocabulary.ts";
import { addNode, removeInput, removeNode, unwire, wire } from "./wiring.ts";

export function GraphEditor({ session, shell, edit }: { session: Session; shell: Shell; edit: Edit }): JSX.Element {
  const { graph, catalogue, layout } = session;
  const doc = graph.whole();
  const [wanted, setFocus] = useState<Focus>({ chosen: [] });
  const [dialog, setDialog] = useState<"add" | "start" | "text">();
  const inspector = useRef<HTMLFieldSetElement>(null);
  const onFocus = (change: Partial<Focus>): void => setFocus((old) => ({ ...old, rule: undefined, ...change }));

  // Undo may have taken away what was open.
  const machine = [nodeOf(doc, wanted.machine)].find(isMachine);
  const group = doc.nodes.some((node) => node.group === wanted.group) ? wanted.group : undefined;
  const rule = machine && wanted.rule && rulesOf(machine, wanted.rule[0])[wanted.rule[1]] ? wanted.rule : undefined;
  const scope = machine ? `machine ${machine.id}/` : `group ${group ?? ""}/`;
  const places = (layout.places ?? []).filter(([name]) => name.startsWith(scope));
  const board = useMemo(() => {
    const dragged = new Map(places.map(([name, x, y]) => [name.slice(scope.length), [x, y] as [number, number]]));
    return withPlaces(machine ? boardOfMachine(machine) : boardOf(doc, group), dragged);
  }, [doc, scope, layout.places]);
  const boxes = board.boxes.filter(({ id }) => wanted.chosen.includes(id));
  const chosenWires = board.wires.filter(({ id, transitions }) =>
    rule ? rule[0] === "transitions" && transitions?.includes(rule[1]) : wanted.chosen.includes(id),
  );
  const focus = { group, machine: machine?.id, rule, chosen: [...boxes, ...chosenWires].map(({ id }) => id) };
  const values = useMemo(() => [false, true].map((inRule) => valuesOf(doc, catalogue, inRule)), [doc, catalogue]);
  const form = { session, doc, edit, values: values[0] ?? [], ruleValues: values[1] ?? [] };

  // Of a group, it is the node whose pose leaves it.
  const ids = boxes.length === 1 ? boxes.flatMap(({ nodes }) => nodes) : [];
  const shown = nodeOf(
    doc,
    ids.findLast((id) => !ids.includes(userOf(doc, id)?.id ?? "")),
  );
  useLayoutEffect(() => {
    const choose = (node?: GraphNode): void => {
      session.attempt(() => session.use((core) => choose_node(core, node?.id, node?.clip as string | undefined)));
      shell.stage?.wake();
    };
    choose(shown);
    return () => choose();
  }, [session, shell, shown]);

  const onOpen = ({ sort, name, canOpen }: Box): void => {
    if (canOpen) onFocus(sort === "group" ? { group: name, chosen: [] } : { machine: name, chosen: [] });
    if (canOpen) enterForm();
  };
  /** The control that led here is gone, so the keyboard goes on from the form. */
  const enterForm = (): void => {
    inspector.current?.focus({ preventScroll: true });
    inspector.current?.scrollTo(0, 0);
  };
  const reveal = (id: string): void => {
    const now = graph.whole();
    const host = nodeOf(now, machine?.id);
    const state = host && statesOf(host)[host.inputs.indexOf(id)];
    if (state) onFocus({ chosen: [boxId("state", state.name)] });
    else onFocus({ machine: undefined, group: nodeOf(now, id)?.group, chosen: [boxId("node", id)] });
  };
  const near = machine?.id ?? shown?.id;
  const after = shown?.id ?? machine?.id ?? (group && doc.nodes.findLast((node) => node.group === group)?.id);
  const onAdd = (kind: KindInfo): void => {
    let id = "";
    const site = { after: kind.inputs.length > 0 ? after : near, group };
    const change = (next: Doc): void => {
      id = addNode(next, kind.name, site);
    };
    if (edit(`Add ${kind.name}`, change)) reveal(id);
    setDialog(undefined);
    requestAnimationFrame(enterForm);
  };
  const onWire = (from: Box, to: Box, port: Port | undefined): void => {
    if (machine) {
      const index = rulesOf(machine, "transitions").length;
      const add = (next: Doc): number => addTransition(nodeOf(next, machine.id) as GraphNode, from.name, to.name);
      if (edit("Add a transition", add)) onFocus({ chosen: [], rule: ["transitions", index] });
    } else if (from.sort === "node" && to.ports.length > 0) {
      const input = port ?? (to.sort === "node" ? { node: to.name, index: undefined } : to.ports[0]);
      edit("Wire two nodes", (next) => wire(next, from.name, input?.node, input?.index));
    }
  };
  const onDelete = (): void => {
    const remove = (next: Doc): void => {
      const own = nodeOf(next, machine?.id);
      if (own && rule) own[rule[0]] = rulesOf(own, rule[0]).toSpliced(rule[1], 1);
      else for (const id of chosenWires.flatMap(({ nodes }) => nodes)) unwire(next, id);
      const states = boxes.map(({ ports }) => ports[0]?.index ?? 0).sort((a, b) => b - a);
      if (own) for (const index of states) removeInput(next, own, index);
      else for (const id of boxes.flatMap(({ nodes }) => nodes)) removeNode(next, id);
    };
    if (edit("Delete from the graph", remove)) onFocus({ chosen: [] });
    enterForm();
  };
  const place = (moved: [string, number, number][]): void => {
    const others = (layout.places ?? []).filter(([name]) => !name.startsWith(scope));
    const all = [...others, ...moved.map(([id, x, y]): [string, number, number] => [scope + id, x, y])];
    session.workspace.change({ label: "Move boxes" }, () =>
      session.arrange({ places: all.length > 0 ? all : undefined }),
    );
  };
  const choose = (chosen: string[]): void => {
    const transition = board.wires.find(({ id }) => id === chosen[0])?.transitions?.[0];
    onFocus(transition === undefined ? { chosen } : { chosen: [], rule: ["transitions", transition] });
  };
  const start = (from: Doc): void => {
    const problem = graph.startFrom(from);
    if (problem) session.tell(problem);
    setFocus({ chosen: [] });
    setDialog(undefined);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the boxes within it
    <div
      class="graph-editor"
      onKeyDown={({ key, target }) => {
        if (["Delete", "Backspace"].includes(key) && (target as Element).closest(".board")) onDelete();
      }}
    >
      <div class="toolbar">
        <button type="button" class="primary" disabled={graph.isLocked} onClick={() => setDialog("add")}>
          Add a node
        </button>
        <Menu
          label="Go to a node"
          value=""
          options={[["", "Go to…"], ...doc.nodes.map(({ id }) => id)]}
          onEnter={reveal}
        />
        {places.length > 0 && (
          <button type="button" onClick={() => place([])}>
            Tidy
          </button>
        )}
        <button type="button" disabled={graph.isLocked} onClick={() => setDialog("start")}>
          Start from…
        </button>
        <button type="button" onClick={() => setDialog("text")}>
          As text
        </button>
      </div>
      <div class="board-frame">
        {(machine || group) && (
          <button
            type="button"
            class="way-out"
            onClick={() => {
              onFocus({ machine: undefined, group: machine && group, chosen: [] });
              enterForm();
            }}
          >
            <Icon name="previous" />
            Out of {machine?.id ?? group}
          </button>
        )}
        <LiveBoard
          session={session}
          doc={doc}
          machine={machine?.id}
          board={board}
          framing={`${scope} ${places.length > 0 || board.boxes.map(({ x, y }) => [x, y])}`}
          chosen={focus.chosen}
          isLocked={graph.isLocked}
          onChoose={choose}
          onOpen={onOpen}
          onWire={onWire}
          onMove={place}
        />
      </div>
      <fieldset class="inspector form" aria-label="What is chosen" ref={inspector} tabIndex={-1}>
        <Inspector
          form={form}
          focus={focus}
          boxes={boxes}
          wire={machine ? undefined : chosenWires[0]}
          onFocus={(change) => {
            onFocus(change);
            if ("rule" in change && Boolean(change.rule) !== Boolean(rule)) enterForm();
          }}
          onOpen={onOpen}
          onDelete={onDelete}
        />
        {boxes[0]?.sort !== "node" && <OwnSliders session={session} edit={edit} />}
      </fieldset>
      {dialog === "add" && (
        <AddNode
          allowed={handoutOf(session)?.brief.graph}
          doc={doc}
          near={near}
          after={after}
          onAdd={onAdd}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "start" && <StartFrom session={session} onStart={start} onClose={() => setDialog(undefined)} />}
      {dialog === "text" && <GraphText session={session} onClose={() => setDialog(undefined)} />}
    </div>
  );
}
