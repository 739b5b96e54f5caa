// Where lessons come from: the site, a course that the user has dropped on the page, and a teacher's own drafts.

import type { Session } from "../core/session.ts";
import { lesson_file, Syllabus } from "../pkg/footwork.js";
import { LESSONS } from "../teach/drafts.ts";
import { newId } from "../workspace/project.ts";
import type { Note } from "../workspace/workspace.ts";
import { type Course, type CourseFiles, CourseReader, textIn } from "./course.ts";
import type { SiteCourse } from "./site-course.ts";

/** The files are slow to read from the store, so a short stamp says when they have changed. */
const STAMP: Note<string> = { name: "footwork.course", accepts: (stamp) => typeof stamp === "string" };
const FILES: Note<CourseFiles> = {
  name: "footwork.course.files",
  accepts: ({ listing, lessons }) => [listing, ...Object.values(lessons)].every((text) => typeof text === "string"),
};

/** The rest of the site's lessons wait for so many moving pictures. A hidden page draws none, so each has a deadline. */
const FIRST_PICTURES = 4;
const PICTURE_MS = 400;

export class Courses {
  /** The id of the draft that a teacher is trying, which may also be one of the site's. */
  trying: string | undefined;
  private dropped: { stamp: string; course: Course } | undefined;
  private whole: Promise<void> | undefined;
  private readonly drafts = new WeakMap<object, Syllabus>();

  constructor(
    private readonly session: Session,
    private readonly source: SiteCourse,
  ) {}

  /** Until it `isWhole`, it has only the lessons around the one that the page opened on. */
  get site(): Course {
    return this.source.course;
  }

  get isWhole(): boolean {
    return this.source.isWhole;
  }

  /** Fetches the lessons that a link needs. It may change meanwhile. */
  async fetchFor(link: () => string): Promise<void> {
    const asked = link();
    await this.source.fetchFor(asked);
    // A course from a file may list any of the site's lessons.
    if (link() !== asked || this.session.workspace.get(STAMP)) await this.fetchAll();
  }

  fetchAll(): Promise<void> {
    this.whole ??= this.source.fetchAll().then(() => {
      this.dropped = undefined;
      this.session.emit("change");
    });
    return this.whole;
  }

  /** Does it at once if every lesson is here, and else when they are. */
  whenWhole(action: () => void): void {
    if (this.isWhole) action();
    else void this.fetchAll().then(action);
  }

  /** Fetches them all once the sandbox is under way. */
  async fetchRest(): Promise<void> {
    const { session } = this;
    const picture = (): Promise<boolean> =>
      new Promise((resolve) => {
        const end = (isDrawn: boolean): void => {
          stop();
          resolve(isDrawn);
        };
        const stop = session.on("picture", () => end(true));
        setTimeout(end, PICTURE_MS, false);
      });
    let left = this.isWhole ? 0 : FIRST_PICTURES;
    while (left > 0 && (await picture()) && session.playing) left--;
    await this.fetchAll();
  }

  /** The one that Learn lists. */
  get taken(): Course {
    const { workspace } = this.session;
    const stamp = workspace.get(STAMP);
    if (stamp !== this.dropped?.stamp) {
      const files = workspace.get(FILES);
      this.dropped = stamp && files ? { stamp, course: this.read(files) } : undefined;
    }
    return this.dropped?.course ?? this.site;
  }

  /** Without files, it goes back to the site's. */
  take(files: CourseFiles | undefined): void {
    const { workspace, study } = this.session;
    const own = Object.entries(files?.lessons ?? {}).filter(([id, text]) => text !== textIn(this.site.files, id));
    workspace.change({ label: files ? "Take a course" : "Leave the course" }, () => {
      study.close();
      workspace.set(STAMP, files && newId());
      workspace.set(FILES, files && { listing: files.listing, lessons: Object.fromEntries(own) });
    });
    this.trying = undefined;
    study.fold(true);
  }

  /** A lesson that it lists and does not hold is the site's. */
  read(files: CourseFiles): Course {
    const reader = new CourseReader(files.listing);
    for (const id of reader.ids)
      reader.add(id, textIn(files, id) ?? textIn(this.site.files, id) ?? new Error("it is missing"));
    return reader.course();
  }

  /** The one that has this lesson, if any does. */
  syllabusOf(id: string): Syllabus {
    const listing = [this.taken, this.site].find(({ files }) => textIn(files, id) !== undefined);
    const draft = listing && id !== this.trying ? undefined : LESSONS.get(this.session, id);
    if (!draft) return (listing ?? this.site).syllabus;
    const syllabus = this.drafts.get(draft) ?? new Syllabus("{}");
    if (!this.drafts.has(draft)) syllabus.add(id, lesson_file(JSON.stringify(draft)));
    this.drafts.set(draft, syllabus);
    return syllabus;
  }
}
