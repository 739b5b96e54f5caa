// Fetches the course from beside the site. The core reads it.

import { siteUrl } from "../core/site.ts";
import { type Contents, Syllabus } from "../pkg/footwork.js";

/** The sandbox starts without a file that takes longer than this. */
const PATIENCE_MS = 10_000;

export interface Course extends Contents {
  syllabus: Syllabus;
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

/** Never fails: what could not be fetched or read is listed in `problems`. The core must have started. */
export async function fetchCourse(): Promise<Course> {
  const listing = await fetchText("pkg.json");
  const syllabus = new Syllabus(typeof listing === "string" ? listing : "{}");
  const files = await Promise.all(
    syllabus.ids().map(async (id) => ({ id, text: await fetchText(`lessons/${id}.md`) })),
  );
  for (const { id, text } of files) {
    if (typeof text === "string") syllabus.add(id, text);
    else syllabus.add_missing(id, text.message);
  }
  const contents = syllabus.contents();
  if (typeof listing !== "string") contents.problems.push(`pkg.json cannot be read: ${listing.message}`);
  return { ...contents, title: contents.title || "Footwork", syllabus };
}
