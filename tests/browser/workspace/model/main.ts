// Drives a session at random, with the real core, file worker and stores, and reports what each promise compares.

import { answerLink } from "../../../../www/class/handout.ts";
import { Shell } from "../../../../www/core/shell.ts";
import { start } from "../../../../www/core/start.tsx";
import { Controls } from "../../../../www/input/controls.ts";
import { twin_digest } from "../../../../www/pkg/footwork.js";
import { buildingMoves } from "./building.ts";
import { movesOf } from "./moves.ts";

function dice(seed) {
  let state = Math.imul(seed + 1, 2654435761);
  const roll = (limit) => {
    state = Math.imul(state, 1664525) + 1013904223;
    return (state >>> 12) % limit;
  };
  return { roll, pick: (list) => list[roll(list.length)] };
}

async function openTab(link, project) {
  const root = document.createElement("div");
  const session = await start(root, ({ study }) => study.courses.fetchAll());
  if (!(project && (await session.project.open(project)))) session.workspace.unrecorded(() => session.visit(link));
  await session.imports.restored;
  const shell = new Shell(root, true);
  const stop = session.project.watch();
  const close = () => {
    stop();
    session.project.isWanted = false;
  };
  return { session, shell, controls: new Controls(session, shell), close };
}

/** All that the user has made. */
function workOf({ workspace, imports, presets }) {
  const { place, edited, ...parts } = workspace.parts();
  // Which editor is open is no step of undo.
  parts.view = { ...JSON.parse(parts.view), build: undefined };
  const shared = Object.entries(localStorage).filter(([key]) => !/^footwork\.(project\.|presets)/.test(key));
  const files = imports.files.map(({ file }) => file.hash).sort();
  return { parts, shared: Object.fromEntries(shared), files, presets: presets.list() };
}

/** Once the frames have passed in which it catches up. */
function screenOf(session) {
  while (session.status.progress !== undefined) session.advance(1 / 60);
  const { status, values, layout, twin } = session;
  const digests = session.use((core) => [core.digest(), twin_digest(core)]);
  return { tick: status.tick, digests, values: [...values].join(), layout: JSON.stringify(layout), twin: twin.get() };
}

function allOf(session) {
  const { status, driver, study, workspace, imports } = session;
  const { undoable, redoable } = workspace;
  const more = [status.span[1], status.looped, driver, study.challenging, undoable, redoable, imports.putAside];
  return { ...workOf(session), ...screenOf(session), more, links: [session.wholeLink(), answerLink(session)] };
}

/** Returns pairs that must be equal. */
async function wander(seed, count, { files, links, builds }) {
  const [luck, pairs, done] = [dice(seed), [], []];
  const compare = (promise, got, wanted) => pairs.push({ about: `${promise}, after ${done.join(" ")}`, got, wanted });
  const world = {
    links,
    files: Object.entries(files).map(([name, bytes]) => new File([Uint8Array.from(bytes)], name)),
  };
  const opening = luck.pick(["", "#v=1&scene=playground", ...(builds ? [] : links)]);
  let tab = await openTab(opening);
  const first = workOf(tab.session);

  const reload = async () => {
    tab.session.pause();
    const [last, { project }] = [allOf(tab.session), tab.session];
    dispatchEvent(new Event("pagehide"));
    tab.close();
    tab = await openTab(opening, project.id);
    if (project.isStored) compare("a reload restores the last workspace", allOf(tab.session), last);
  };
  const share = async () => {
    tab.session.pause();
    const other = await openTab(tab.session.wholeLink());
    compare("the link replays what is on screen", screenOf(other.session), screenOf(tab.session));
    other.close();
  };
  for (let move = 0; move < count; move++) {
    const [playing, building] = [movesOf(tab, luck, world), buildingMoves(tab, luck)];
    const moves = { ...playing, ...building, reload, share };
    const likely = ["steer", "steer", "rewind", "move", "drop", "reload", "share"];
    const name = luck.pick([...Object.keys(builds && luck.roll(4) > 0 ? building : playing), ...likely]);
    done.push(name);
    await moves[name]();
    await tab.session.imports.restored;
  }
  await share();
  await reload();

  const { session } = tab;
  const [last, { workspace }] = [workOf(session), session];
  let undone = 0;
  for (; workspace.undoable && undone < 1000; undone++) workspace.undo();
  await session.imports.restored;
  compare("undoing everything restores the first workspace", workOf(session), first);
  for (; undone > 0; undone--) workspace.redo();
  await session.imports.restored;
  compare("redoing everything restores the last workspace", workOf(session), last);
  return pairs;
}

Object.assign(window, { wander });
