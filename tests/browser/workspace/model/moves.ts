// All that a user can do to the workspace, as the page's controls do it.

import { ANSWERS, leave } from "../../../../www/class/handout.ts";
import { characterOf, isWorn, settle } from "../../../../www/import/CharacterUse.ts";
import { take } from "../../../../www/import/intake.ts";
import { editsOf } from "../../../../www/import/own.ts";
import { cast, uncast } from "../../../../www/import/takes/casting.ts";
import { apply, fromSliders } from "../../../../www/parameters/preset-list.ts";

const SLIDERS = {
  "lean.gain": [0, 1.5, 3],
  "foot_lock.weight": [0, 0.5, 1],
  "gait.jog_speed": [2, 3],
  "sim.rate": [30, 60, 90],
  "yaw.offset": [true, false],
  "pivot.threshold": [-0.25, -0.7],
};

const GRAPHS = [
  {},
  { changes: { lean: null, landing: { inputs: ["imported_additives"] } } },
  { nodes: [{ id: "a", kind: "clip", clip: "walk" }], output: "a" },
  { changes: { lean: null } },
];

export function movesOf({ session, shell, controls }, { pick, roll }, { files, links }) {
  const { imports, rewind, sliders, study, twin, workspace } = session;
  const setting = () => {
    const id = pick(Object.keys(SLIDERS));
    return [id, pick(SLIDERS[id])];
  };
  const play = (frames) => {
    session.play();
    for (let frame = 0; frame < frames; frame++) session.advance(0.05);
  };
  const someClip = () => pick(imports.current.clips ?? []);
  const named = (ending) => imports.files.find(({ file }) => file.name.endsWith(ending))?.file;
  return {
    move: () => session.set(...setting()),
    drag() {
      for (const value of SLIDERS["lean.gain"].slice(roll(2))) sliders.drag("lean.gain", value);
      sliders.endDrag();
    },
    script: () => sliders.script(...setting()),
    play: () => play(1 + roll(30)),
    steer() {
      const key = pick(["KeyW", "KeyA", "KeyD"]);
      controls.press(key);
      play(1 + roll(20));
      controls.release(key);
      play(roll(5));
    },
    jump: () => controls.jump(),
    shove: () => controls.shove(60),
    orbit: () => controls.orbit(20, 0, 1),
    rewind: () => rewind.scrub((session.status.time * roll(100)) / 100),
    forward: () => rewind.scrub(session.status.time + roll(3)),
    loop: () => rewind.toggleLoop(),
    restart: () => session.restart(),
    scene: () => session.begin("play", pick(["flat", "playground", "dummy"])),
    demonstration: () => session.begin("demonstration"),
    overlays: () => controls.toggleOverlays(),
    twin: () => twin.toggle(),
    graph: () => session.graph.set(JSON.stringify(pick(GRAPHS))),
    swap: () => twin.swap(),
    link: () => session.visit(pick(links)),
    leave: () => leave(session),
    answer: () => workspace.get(ANSWERS)?.[0] && session.visit(workspace.get(ANSWERS)[0].link),
    lesson: () => study.open(pick(study.course.lessons)),
    side: () => study.lesson && study.show(study.lesson, pick(["before", "after", "both"])),
    challenge: () => study.lesson && study.attempt(study.lesson, pick(["last", "start", "solution"])),
    preset: () => apply(session, pick([...study.course.presets, ...session.presets.list()])),
    savePreset: () => session.presets.save(fromSliders(session, pick(["Loose", "Mine"]))),
    deletePreset: () => session.presets.delete(pick(["Loose", "Mine"])),
    drop: () => take(session, shell, [pick(files)]),
    removeFile: () => imports.files.length > 0 && imports.remove(pick(imports.files).file),
    wear: () =>
      named(".gltf") && settle(session, characterOf(session, named(".gltf")), !isWorn(session, named(".gltf"))),
    cast() {
      const use = named(".bvh") && { file: named(".bvh"), clip: 0, role: "walk" };
      if (use) cast(session, { ...use, edits: editsOf(session, use) });
    },
    marker: () => someClip() && cast(session, { ...someClip(), edits: { own_pace: roll(2) === 0 } }),
    uncast: () => someClip() && uncast(session, someClip()),
    mine: () => imports.putAside && imports.set(imports.putAside),
    undo: () => workspace.undo(),
    undoTwice: () => [workspace.undo(), workspace.undo()],
    redo: () => workspace.redo(),
  };
}
