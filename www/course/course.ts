// Fetches the course from beside the site. The core reads it.

import { siteUrl } from "../core/site.ts";
import { type Contents, Syllabus } from "../pkg/footwork.js";

/** The sandbox starts without a file that takes longer than this. */
const PATIENCE_MS = 10_000;
const MOST_EARLY = 200;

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

/** The lessons that a listing seems to name. The core has the last word, but need not have arrived for this. */
function likelyIds(listing: string | Error): string[] {
  try {
    const ids: unknown[] = JSON.parse(String(listing)).lessons;
    return ids.filter((id): id is string => typeof id === "string" && /^[a-z0-9-]+$/.test(id)).slice(0, MOST_EARLY);
  } catch {
    return [];
  }
}

/** Downloads the course while the `core` starts. It fails only if that does: its own faults are listed in `problems`. */
export async function fetchCourse(core: Promise<unknown>): Promise<Course> {
  const fetchLesson = (id: string): Promise<string | Error> => fetchText(`lessons/${id}.md`);
  const listed = fetchText("pkg.json");
  const fetching = listed.then((text) => new Map(likelyIds(text).map((id) => [id, fetchLesson(id)])));
  await core;
  const [listing, early] = [await listed, await fetching];
  const syllabus = new Syllabus(typeof listing === "string" ? listing : "{}");
  const files = await Promise.all(
    syllabus.ids().map(async (id) => ({ id, text: await (early.get(id) ?? fetchLesson(id)) })),
  );
  for (const { id, text } of files) {
    if (typeof text === "string") syllabus.add(id, text);
    else syllabus.add_missing(id, text.message);
  }
  const contents = syllabus.contents();
  if (typeof listing !== "string") contents.problems.push(`pkg.json cannot be read: ${listing.message}`);
  return { ...contents, title: contents.title || "Footwork", syllabus };
}
