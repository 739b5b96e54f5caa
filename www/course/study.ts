// A session's way through the course: which lesson is open, and which of its runs is playing.

import type { Session } from "../core/session.ts";
import type { LessonEntry, LessonPage, LessonRun, Mark } from "../pkg/footwork.js";
import type { Course } from "./course.ts";

export type Side = "before" | "after" | "both";

export class Study {
  /** Whether the column is unfolded. It shows the open lesson, or else the list. */
  unfolded = false;
  /** Whether the run on screen is the challenge's. */
  challenging = false;
  /** The last lesson that was asked for. Making a page writes five links, so none is made before then. */
  private page: LessonPage | undefined;

  constructor(
    private readonly session: Session,
    readonly course: Course,
  ) {}

  get lesson(): LessonPage | undefined {
    const id = this.session.layout.lesson;
    return id === undefined ? undefined : this.pageOf(id);
  }

  /** The side whose settings the sliders are at. */
  get side(): Side | undefined {
    const { lesson, session } = this;
    if (!lesson || this.challenging) return undefined;
    const matches = ({ values }: LessonRun): boolean => values.every(([id, value]) => session.values.get(id) === value);
    if (matches(lesson.after)) return session.status.twin ? "both" : "after";
    return matches(lesson.before) ? "before" : undefined;
  }

  fold(unfolded: boolean): void {
    this.unfolded = unfolded;
    this.session.refresh("change");
  }

  /** Plays a lesson from its own camera, with its own plots. */
  open({ id }: LessonEntry): void {
    const lesson = this.pageOf(id);
    if (!lesson) return;
    this.session.load(lesson.opening);
    this.repeat();
  }

  /** Back to the list. The run plays on. */
  close(): void {
    this.challenging = false;
    this.session.arrange({ lesson: undefined });
  }

  /** A paused run stays at its moment, so that the two sides can be compared tick by tick. */
  show(lesson: LessonPage, side: Side): void {
    const { session } = this;
    const moment = session.playing || this.challenging ? 0 : session.status.time;
    this.play(side === "before" ? lesson.before : lesson.after);
    if (side === "both") session.twin.set({ params: Object.fromEntries(lesson.before.values), mode: "side" });
    if (moment > 0) session.rewind.scrub(moment);
  }

  /** Plays the challenge from its start, or from its solution. */
  attempt(run: LessonRun): void {
    this.play(run);
    this.challenging = true;
    this.session.refresh("change");
  }

  /** Simulates the whole challenge with the sliders as they are. */
  mark({ id }: LessonPage): Mark[] {
    return this.session.use((core) => this.course.syllabus.mark(id, core));
  }

  /** The lesson's metric before and after, if it has one. */
  scores({ id }: LessonPage): number[] {
    return [...this.session.use(() => this.course.syllabus.scores(id))];
  }

  /** Follows a scenario or link that has just been loaded. */
  follow(): void {
    const { session, lesson } = this;
    const id = session.layout.lesson;
    this.challenging = false;
    if (lesson) this.unfolded = true;
    else if (id !== undefined) {
      session.problems.push(`lesson: the course has no working lesson “${id}”`, ...this.course.problems);
      session.layout = { ...session.layout, lesson: undefined };
    }
  }

  /** Gives a link that names a lesson, but has no input, the lesson's. What else the link says is kept. */
  resume(lesson: LessonPage, hasPlots: boolean): void {
    const { session } = this;
    const { layout, values, problems } = session;
    const twin = session.twin.get();
    const tuned = session.catalogue.parameters.some((spec) => values.get(spec.id) !== spec.default);
    session.load(lesson.opening);
    if (tuned) session.setAll([...values]);
    session.edits.clear();
    session.arrange(hasPlots ? layout : { question: layout.question, locked: layout.locked });
    session.report(problems);
    if (twin) session.twin.set(twin);
    this.repeat();
  }

  private pageOf(id: string): LessonPage | undefined {
    if (this.page?.id !== id) this.page = this.course.syllabus.page(id);
    return this.page;
  }

  /** Changes the run, and leaves the camera and the plots as the learner has them. */
  private play({ link }: LessonRun): void {
    const { layout } = this.session;
    this.session.load(link);
    this.session.arrange(layout);
    this.repeat();
  }

  private repeat(): void {
    this.session.rewind.loop([0, this.session.status.span[1]]);
    this.session.play();
  }
}
