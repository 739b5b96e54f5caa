// All that a user can do in the editors, as their controls do it.

import { openEditor } from "../../../../www/build/mode.ts";
import { boardOf, boardOfMachine } from "../../../../www/graph/boxes.ts";
import { addTransition, isMachine, renameState, statesOf } from "../../../../www/graph/machine.ts";
import { TEMPLATES } from "../../../../www/graph/templates.ts";
import { ourClips, words } from "../../../../www/graph/vocabulary.ts";
import { addNode, removeNode, renameNode, setClip, unwire, wire } from "../../../../www/graph/wiring.ts";
import { edited } from "../../../../www/keyed/desk.ts";
import { channelsOf, moveKeys, painted, stretched, timesOf } from "../../../../www/keyed/keys.ts";
import { addClip, layOver, OVERLAYS, removeClip } from "../../../../www/keyed/uses.ts";
import { exercises, keyed_copy, Spot } from "../../../../www/pkg/footwork.js";

/** The editor refuses these with a message. Any other refusal means that it has written a graph wrongly. */
const EXPECTED =
  /locked|cycle|needs a foot_goals|has one \w+ node|two (nodes|states) have|unknown tag|nodes deep|as (idle|wave|run|additive)/;

export function buildingMoves({ session }, { pick, roll }) {
  const { graph, scripts } = session;
  const edit = (change) => () => {
    const refusal = graph.edit("Edit", change);
    if (refusal && !EXPECTED.test(refusal)) throw new Error(refusal);
    const doc = graph.whole();
    const boards = [boardOf(doc, pick(doc.nodes)?.group), ...doc.nodes.filter(isMachine).map(boardOfMachine)];
    if (boards.some(({ boxes }) => boxes.some(({ x, y }) => !Number.isFinite(x + y))))
      throw new Error("a box has no place");
  };
  const node = (change, fits = () => true) =>
    edit((doc) => {
      const chosen = pick(doc.nodes.filter(fits));
      if (chosen) change(doc, chosen);
    });
  const named = (change) =>
    edit((doc) =>
      change(doc, pick(Object.keys(doc.clips ?? {})) ?? addClip(doc, "mine", { seconds: 1, loop: roll(2) === 0 })),
    );
  const clip = (change) => named((doc, name) => Object.assign(doc.clips, { [name]: change(doc.clips[name]) }));
  const time = ({ seconds }) => Math.min(roll(100 * seconds + 1) / 100, seconds);
  const add = edit((doc) =>
    addNode(doc, pick(words().kinds.slice(0, roll(2) ? 12 : 99)).name, { after: pick(doc.nodes)?.id }),
  );
  const pose = clip((it) =>
    edited(it, (core) =>
      core.dragged(time(it), roll(360), roll(16), new Spot(roll(600) - 100, roll(600) - 100, 400, 400), roll(2) === 0),
    ),
  );
  return {
    editor: () => openEditor(session, pick(["graph", "clips", "code", undefined])),
    template: () => graph.startFrom({ ...pick(TEMPLATES)[2], clips: graph.whole().clips }),
    add,
    addMore: () => [add(), add(), add()],
    remove: node((doc, { id }) => removeNode(doc, id)),
    wire: node((doc, { id }) =>
      wire(doc, id, pick([undefined, ...doc.nodes.filter(({ inputs }) => inputs.length > 0)])?.id),
    ),
    unwire: node((doc, { id }) => unwire(doc, id)),
    rename: node((doc, { id }) => renameNode(doc, id, `named ${roll(1000)}`)),
    group: node((_, chosen) => Object.assign(chosen, { group: pick(["A", "B"]) })),
    playClip: node(
      (doc, chosen) => setClip(doc, chosen, pick(ourClips())),
      ({ kind }) => kind === "clip",
    ),
    transition: node((_, machine) => {
      const index = addTransition(machine, pick(statesOf(machine)).name, pick(statesOf(machine)).name);
      machine.transitions[index].when = pick([true, "motion.driving", "state.finished"]);
    }, isMachine),
    renameState: node(
      (doc, machine) => renameState(doc, machine, roll(machine.inputs.length), `state ${roll(1000)}`),
      isMachine,
    ),
    copyClip: edit((doc) =>
      addClip(doc, "copy", JSON.parse(session.use((core) => keyed_copy(core, pick(ourClips().slice(1, 6)))))),
    ),
    pose: () => [pose(), pose()],
    moveKey: clip((it) => moveKeys(it, channelsOf(it), pick(timesOf(it, channelsOf(it))), time(it))),
    mirror: clip((it) => edited(it, (core) => (roll(2) ? core.mirrored() : core.pose_mirrored(time(it))))),
    stretch: clip((it) => stretched(it, pick([0.15, 0.77, 3]))),
    contact: clip((it) => ({
      ...it,
      contacts: (it.contacts ?? [[], []]).map((foot) => painted(foot, [time(it), time(it)], roll(2) === 0)),
    })),
    role: clip((it) => ({ ...it, role: pick(["idle", "wave", "run", "additive", undefined]) })),
    layOver: named((doc, name) => layOver(doc, name, pick([...Object.keys(OVERLAYS), undefined]))),
    removeClip: named(removeClip),
    exercise: () => !graph.isLocked && scripts.open(pick(exercises())),
    code() {
      const { id, solution } = pick(exercises());
      const cut = roll(solution.length);
      const source = pick([
        solution,
        solution.replaceAll("*", pick(["+", "/"])),
        solution.slice(0, cut) + solution.slice(cut + 2),
      ]);
      scripts.type(id, source);
      scripts.run(id, source);
    },
    stopCode: () => scripts.stop(pick(exercises()).id),
  };
}
