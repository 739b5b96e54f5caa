// A course: the one beside the site, or one from a file. The core reads it.

import { type Contents, Syllabus } from "../pkg/footwork.js";

export interface Course extends Contents {
  syllabus: Syllabus;
  files: CourseFiles;
}

/** The texts of `pkg.json`, and of lessons by id. */
export interface CourseFiles {
  listing: string;
  lessons: Record<string, string>;
}

/** A course whose lessons are read one by one, in any order. */
export class CourseReader {
  readonly ids: string[];
  private readonly syllabus: Syllabus;
  private readonly texts = new Map<string, string>();

  constructor(private readonly listing: string) {
    this.syllabus = new Syllabus(listing);
    this.ids = this.syllabus.ids();
  }

  add(id: string, text: string | Error): void {
    if (typeof text === "string") {
      this.syllabus.add(id, text);
      this.texts.set(id, text);
    } else this.syllabus.add_missing(id, text.message);
  }

  /** With the lessons that have been added so far. */
  course(): Course {
    const { syllabus, listing } = this;
    const contents = syllabus.contents();
    const files = { listing, lessons: Object.fromEntries(this.texts) };
    return { ...contents, title: contents.title || "Footwork", syllabus, files };
  }
}

/** An id such as `constructor` is no lesson. */
export function textIn({ lessons }: CourseFiles, id: string): string | undefined {
  return Object.hasOwn(lessons, id) ? lessons[id] : undefined;
}
