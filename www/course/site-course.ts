// The course beside the site. The first picture waits only for the lesson that it shows.

import { siteUrl } from "../core/site.ts";
import { type Course, CourseReader } from "./course.ts";

/** The sandbox goes on without a file that takes longer than this. */
const PATIENCE_MS = 10_000;

export class SiteCourse {
  /** With the lessons that have arrived. Its own faults are listed in `problems`. */
  course: Course;
  isWhole = false;
  private readonly reader: CourseReader;
  private readonly fetched = new Map<string, Promise<void>>();
  private whole: Promise<void> | undefined;

  /** Downloads the list of lessons while the `core` starts, and fails only if that does. */
  static async fetch(core: Promise<unknown>): Promise<SiteCourse> {
    const [listing] = await Promise.all([fetchText("pkg.json"), core]);
    return new SiteCourse(listing);
  }

  private constructor(private readonly listing: string | Error) {
    this.reader = new CourseReader(typeof listing === "string" ? listing : "{}");
    this.course = this.read();
  }

  /** The lesson that a link names, or else the first, with the one before and the one after. */
  fetchFor(link: string): Promise<void> {
    const { ids } = this.reader;
    const index = link.includes("lesson") ? ids.indexOf(/[#&]lesson=([^&]*)/.exec(link)?.[1] ?? "") : 0;
    // The core reads links in more forms than this, so in doubt it is given every lesson.
    return index < 0 ? this.fetchAll() : this.fetchLessons(ids.slice(Math.max(index - 1, 0), index + 2));
  }

  fetchAll(): Promise<void> {
    this.whole ??= this.fetchLessons(this.reader.ids).then(() => {
      this.isWhole = true;
    });
    return this.whole;
  }

  /** Each is read as it arrives, so that pictures are drawn between them. */
  private async fetchLessons(ids: string[]): Promise<void> {
    const wanted = ids.filter((id) => !this.fetched.has(id));
    for (const id of wanted) {
      const reading = fetchText(`lessons/${id}.md`).then((text) => this.reader.add(id, text));
      this.fetched.set(id, reading);
    }
    await Promise.all(ids.map((id) => this.fetched.get(id)));
    if (!this.isWhole) this.course = this.read();
  }

  private read(): Course {
    const course = this.reader.course();
    if (typeof this.listing !== "string") course.problems.push(`pkg.json cannot be read: ${this.listing.message}`);
    return course;
  }
}

async function fetchText(path: string): Promise<string | Error> {
  try {
    // A teacher changes these files in place, so the browser must ask whether its copy still holds.
    const response = await fetch(siteUrl(path), { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
    if (!response.ok) return new Error(`the server answered ${response.status}`);
    // Some hosts answer for a missing file with the site's own page.
    if (response.headers.get("content-type")?.includes("text/html")) return new Error("there is no such file");
    return await response.text();
  } catch (error) {
    return error instanceof Error ? error : new Error(String(error));
  }
}
