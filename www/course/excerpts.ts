// The source of the functions that lessons show. It is large, so it is fetched when it is first wanted.

import type { Excerpt } from "../pkg/footwork.js";

let excerpts: Excerpt[] | undefined;

export async function fetchExcerpts(): Promise<Excerpt[]> {
  excerpts ??= (await (await fetch(new URL("../pkg/functions.json", import.meta.url))).json()) as Excerpt[];
  return excerpts;
}
