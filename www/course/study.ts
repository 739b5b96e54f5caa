// A session's way through the course: which lesson is open, and which of its runs is playing.

import type { Session } from "../core/session.ts";
import {
  type LessonChallenge,
  type LessonPage,
  type LessonRun,
  type Mark,
  place_of,
  restore_parts,
  type Syllabus,
  twin_values,
  type Value,
  type View,
} from "../pkg/footwork.js";
import type { Note } from "../workspace/workspace.ts";
import type { Course } from "./course.ts";
import { Courses } from "./courses.ts";
import { shortfallOf } from "./Goal.tsx";
import type { SiteCourse } from "./site-course.ts";

export type Side = "before" | "after" | "both";

/** Present while the run on screen is the challenge's: whose values its sliders were last given. */
const CHALLENGE: Note<"attempt" | "solution"> = { name: "challenge", accepts: (shown) => typeof shown === "string" };

/** Present while that challenge is the lesson's second. */
const THEN: Note<true> = { name: "second challenge", accepts: (is) => is === true };

/** A lesson's run plays at this share of its speed, within these seconds of its moment. */
const SLOW = 0.25;
const AROUND = 0.3;

/** The student's own values, which wait for them in any project. */
function attemptNote({ id }: LessonPage, stage: number): Note<Record<string, Value>> {
  return {
    name: `footwork.attempt.${id}${stage > 0 ? ".then" : ""}`,
    accepts: (values) => Object.keys(values).length > 0,
  };
}

/** The student's own graph for a lesson that is answered with one. */
function graphNote(id: string): Note<string> {
  return { name: `footwork.attempt.${id}.graph`, accepts: (json) => typeof json === "string" };
}

export class Study {
  /** Whether the page is in Learn, whose column shows the open lesson or else the list. */
  unfolded = false;
  /** The id of the lesson that was last left for the list. */
  left: string | undefined;
  /** The last lesson that was asked for. Making a page writes five links, so none is made before then. */
  private page: (LessonPage & { moment: number | undefined; from: Syllabus }) | undefined;
  readonly courses: Courses;

  constructor(
    private readonly session: Session,
    site: SiteCourse,
  ) {
    this.courses = new Courses(session, site);
  }

  get course(): Course {
    return this.courses.taken;
  }

  get lesson(): LessonPage | undefined {
    const id = this.session.layout.lesson;
    return id === undefined ? undefined : this.pageOf(id);
  }

  /** The lesson that Learn has on screen. */
  get shown(): LessonPage | undefined {
    return this.unfolded ? this.lesson : undefined;
  }

  /** The second at which the open lesson's two sides differ most plainly. */
  get moment(): number | undefined {
    return this.lesson && this.page?.moment;
  }

  /** What the speed of play is multiplied by. A speed that the learner has chosen is left alone. */
  get pace(): number {
    const { session, moment } = this;
    const isNear =
      this.unfolded && !this.lesson?.graphs && moment !== undefined && Math.abs(session.status.time - moment) < AROUND;
    return isNear && session.speed === 1 && session.kind === "recording" && !this.challenging ? SLOW : 1;
  }

  /** Which of the lesson's challenges is in hand, from 0. */
  get stage(): number {
    return this.session.workspace.get(THEN) && this.session.workspace.get(CHALLENGE) ? 1 : 0;
  }

  /** The challenge whose run is on screen. */
  get challenge(): LessonChallenge | undefined {
    return this.session.workspace.get(CHALLENGE) && this.lesson?.challenges[this.stage];
  }

  get challenging(): boolean {
    return this.challenge !== undefined;
  }

  /** Whether the twin is the lesson's Before, which Learn shows first. */
  get hasBefore(): boolean {
    const { shown: lesson, session } = this;
    const twin = lesson && session.status.twin && session.named(session.use(twin_values));
    return Boolean(twin && lesson.before.values.every(([id, value]) => twin.get(id) === value));
  }

  /** What the run and its twin are called. */
  get sideNames(): [string, string] {
    return this.hasBefore ? [this.side === "both" ? "After" : "Yours", "Before"] : ["Yours", "Twin"];
  }

  /** Whether the challenge's sliders are still as "Show a solution" put them. */
  get showsSolution(): boolean {
    const { workspace, values } = this.session;
    const challenge = workspace.get(CHALLENGE) === "solution" ? this.challenge : undefined;
    const isShown = ([id, value]: [string, Value]): boolean =>
      !challenge?.sliders.includes(id) || values.get(id) === value;
    return challenge?.solution.values.every(isShown) ?? false;
  }

  /** The side whose settings the sliders are at. */
  get side(): Side | undefined {
    const { lesson, session } = this;
    if (!lesson || lesson.figure || this.challenging) return undefined;
    const matches = ({ values }: LessonRun): boolean => values.every(([id, value]) => session.values.get(id) === value);
    if (matches(lesson.after)) return session.status.twin ? "both" : "after";
    return matches(lesson.before) ? "before" : undefined;
  }

  fold(unfolded: boolean): void {
    this.unfolded = unfolded;
    if (this.shown?.figure) this.session.pause();
    this.session.refresh("change");
  }

  /** Plays a lesson from its own camera, with its own plots. A figure leaves the run as it is, paused behind it. */
  open({ id }: { id: string }): void {
    const { session } = this;
    const lesson = this.pageOf(id);
    if (!lesson) return;
    session.replace(`Open the lesson “${lesson.title}”`, () => {
      if (lesson.figure) {
        session.workspace.set(CHALLENGE, undefined);
        session.arrange({ lesson: id });
        this.fold(true);
      } else {
        session.load(lesson.opening);
        this.showGraph(lesson, "last");
        session.rewind.repeatAll();
      }
    });
  }

  /** Back to the list. The run plays on. */
  close(): void {
    const { session } = this;
    this.left = session.layout.lesson;
    session.workspace.change({ label: "Close the lesson" }, () => {
      session.workspace.set(CHALLENGE, undefined);
      session.arrange({ lesson: undefined });
    });
  }

  /** A paused run stays at its moment, so that the two sides can be compared tick by tick. */
  show(lesson: LessonPage, side: Side, at?: number): void {
    const { session } = this;
    const moment = at ?? (session.playing || this.challenging ? 0 : session.status.time);
    const label = `Show ${side}`;
    session.replace(label, () => {
      session.workspace.set(CHALLENGE, undefined);
      session.repeat((side === "before" ? lesson.before : lesson.after).link, label);
      // A twin has no crowd of its own to fill half of the picture with.
      const mode = session.has("crowd") ? "ghost" : "side";
      if (side === "both") session.twin.set({ params: Object.fromEntries(lesson.before.values), mode });
      if (moment > 0) session.rewind.scrub(moment);
    });
  }

  /** Plays the challenge with the student's last values, with those it starts from, or with a solution's. */
  attempt(lesson: LessonPage, from: "last" | "start" | "solution", stage = this.stage): void {
    const { session } = this;
    const challenge = lesson.challenges[stage];
    if (!challenge) return;
    const label = from === "solution" ? "Show a solution" : "Start the challenge";
    session.replace(label, () => {
      if (from === "start") session.workspace.set(attemptNote(lesson, stage), undefined);
      const last = from === "last" ? session.workspace.get(attemptNote(lesson, stage)) : undefined;
      session.workspace.set(CHALLENGE, from === "solution" ? from : "attempt");
      session.workspace.set(THEN, stage > 0 || undefined);
      session.repeat((from === "solution" ? challenge.solution : challenge.start).link, label);
      if (last) session.setAll(Object.entries(last).filter(([id]) => challenge.sliders.includes(id)));
    });
  }

  /** Follows a move of sliders. */
  noteAttempt(): void {
    const { lesson, challenge, session } = this;
    if (!lesson || !challenge || this.showsSolution) return;
    const values = challenge.sliders.map((id) => [id, session.values.get(id)]);
    session.workspace.set(CHALLENGE, "attempt");
    session.workspace.set(attemptNote(lesson, this.stage), Object.fromEntries(values));
  }

  /** Whether the graph is the solution of the open lesson, and not by the student's own doing. */
  get showsSolvedGraph(): boolean {
    const { lesson, session } = this;
    const json = session.graph.json();
    return json === lesson?.graphs?.[1] && json !== session.workspace.get(graphNote(lesson.id));
  }

  /** In a lesson that is answered with a graph: the student's last, the one that they began with, or a solution. */
  showGraph({ id, graphs }: LessonPage, which: "last" | "start" | "solution"): void {
    const { workspace, graph } = this.session;
    if (!graphs) return;
    const last = which === "last" ? workspace.get(graphNote(id)) : undefined;
    workspace.change({ label: which === "solution" ? "Show a solution" : "Start the step" }, () => {
      if (which === "start") graph.set(this.carriedInto(id) ?? graphs[0]);
      else graph.show(which === "solution" ? graphs[1] : (last ?? this.carriedInto(id) ?? graphs[0]));
    });
  }

  /** Follows an edit of the graph. */
  noteGraph(): void {
    const { lesson, session } = this;
    if (lesson?.graphs) session.workspace.set(graphNote(lesson.id), session.graph.json());
  }

  markGraph(id: string, json: string): Mark[] {
    return this.session.use(() => this.courses.syllabusOf(id).mark_graph(id, json));
  }

  /** The student goes on with their own graph from the lesson before, if that passed. */
  private carriedInto(id: string): string | undefined {
    const { lessons } = this.course;
    const before = lessons[lessons.findIndex((lesson) => lesson.id === id) - 1]?.id;
    const json = before && this.session.workspace.get(graphNote(before));
    return json && before && !shortfallOf(this.markGraph(before, json)) ? json : undefined;
  }

  /** Simulates the whole challenge with the sliders as they are. */
  mark({ id }: LessonPage): Mark[] {
    return this.session.use((core) => this.courses.syllabusOf(id).mark(id, this.stage, core));
  }

  /** The lesson's metric before and after, if it has one. */
  scores({ id }: LessonPage): number[] {
    return [...this.session.use(() => this.courses.syllabusOf(id).scores(id))];
  }

  /** Follows a scenario or link that has just been loaded. */
  follow(): void {
    const { session, lesson } = this;
    const id = session.layout.lesson;
    session.workspace.set(CHALLENGE, undefined);
    if (lesson) this.unfolded = true;
    else if (session.layout.build) this.unfolded = false;
    if (!lesson && id !== undefined) {
      session.problems.push(`lesson: the course has no working lesson “${id}”`, ...this.course.problems);
      session.layout = { ...session.layout, lesson: undefined };
    }
  }

  /** Gives a link that names a lesson, but has no input, the lesson's. What else the link says is kept. */
  resume(lesson: LessonPage, { plots, camera }: View): void {
    const { session } = this;
    const { layout, values, problems } = session;
    const twin = session.twin.get();
    const tuned = session.catalogue.parameters.some((spec) => values.get(spec.id) !== spec.default);
    const graph = session.graph.isDefault ? undefined : session.graph.json();
    session.load(lesson.opening);
    if (graph) session.graph.show(graph);
    else this.showGraph(lesson, "last");
    if (tuned) session.setAll([...values]);
    if (camera)
      session.use((core) =>
        restore_parts(core, undefined, undefined, undefined, undefined, undefined, { ...place_of(core), camera }),
      );
    session.arrange(plots ? layout : { question: layout.question, locked: layout.locked });
    session.report(problems);
    if (twin) session.twin.set(twin);
    session.rewind.repeatAll();
  }

  private pageOf(id: string): LessonPage | undefined {
    const from = this.courses.syllabusOf(id);
    if (this.page?.id !== id || this.page.from !== from) {
      const page = from.page(id);
      this.page = page && { ...page, moment: from.moment(id), from };
    }
    return this.page;
  }
}
