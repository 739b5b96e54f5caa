// A lesson as its form holds it: the file's header as data, and its text by sections.
// biome-ignore-all lint/suspicious/noThenProperty: a lesson's file calls its second challenge `then`

import type { Settings } from "../../class/brief.ts";
import type { Session } from "../../core/session.ts";
import {
  type Better,
  type Focus,
  lesson_draft,
  type Overlay,
  type Prediction,
  type Prose,
  place_of,
} from "../../pkg/footwork.js";
import { differences, type Run, runOnScreen } from "../screen.ts";

const LONGEST_SECONDS = 60;

export interface GoalFields {
  label: string;
  metric?: string;
  signal?: string;
  take?: string;
  from?: number;
  to?: number;
  min?: number;
  max?: number;
}

export interface ChallengeFields extends Pick<Run, "seconds" | "input"> {
  start?: Settings;
  fixed?: Settings;
  solution?: Settings;
  goals: GoalFields[];
}

export interface Header extends Omit<Run, "graph" | "imports"> {
  title: string;
  summary?: string;
  code?: string[];
  figure?: string;
  drawing?: string;
  moment?: number;
  focus?: Focus;
  predict?: Prediction;
  sliders?: string[];
  plots?: string[][];
  overlays?: Overlay[];
  camera?: [number, number, number];
  before?: Settings;
  after?: Settings;
  /** Each is a graph's JSON: that of all its runs, or else of each side. */
  graph?: string;
  graphs?: { before: string; after: string };
  metric?: string;
  better?: Better;
  measure?: string;
  challenge?: ChallengeFields;
  then?: ChallengeFields;
}

export interface LessonDraft {
  header: Header;
  prose: Prose;
}

/** Or else why the file cannot be read. */
export function draftOf(file: string, text: string): LessonDraft | string {
  return JSON.parse(lesson_draft(file, text));
}

export function takeRun(session: Session): Partial<Header> {
  const { scene, seconds, seed, input, graph, scripts } = runOnScreen(session, LONGEST_SECONDS);
  return { scene, seconds, seed, input, scripts, graph: graph ? JSON.stringify(graph) : undefined };
}

export function takeView(session: Session): Partial<Header> {
  const { plots, overlays } = session.layout;
  const camera = session.use(place_of).camera?.map((part) => Number(part.toFixed(1)));
  return { plots, overlays, camera: camera as Header["camera"] };
}

/** The screen is After. Before is its twin, or else the sliders as they were at first. */
export function fromScreen(session: Session): LessonDraft {
  const [{ params = {} }, twin, { playing, status }] = [runOnScreen(session), session.twin.get(), session];
  const before = differences(session, twin?.params, params);
  const run = takeRun(session);
  const graphs =
    twin && twin.graph !== session.graph.json() ? { before: twin.graph, after: session.graph.json() } : undefined;
  const moment =
    !playing && status.time > 0 && status.time <= (run.seconds ?? 0) ? Number(status.time.toFixed(2)) : undefined;
  const sides = { params, before, sliders: Object.keys(before), moment };
  const header = { title: "", ...run, ...takeView(session), ...sides, ...(graphs && { graphs, graph: undefined }) };
  return { header, prose: { idea: "", engines: "", challenge: "", then: "", hint: "" } };
}

/** The lesson's run, with some parameters changed and in one side's graph. */
export function runOf(header: Header, side: "before" | "after", changes: Settings | undefined): Run {
  const { scene, seconds, seed, input, scripts, params } = header;
  const graph = header.graphs?.[side] ?? header.graph;
  return { scene, seconds, seed, input, scripts, params: { ...params, ...changes }, graph: graph && JSON.parse(graph) };
}
