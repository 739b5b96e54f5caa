// A new release takes the old one's files off the host. Plain HTTP and a page that embeds the sandbox have no service
// worker to keep them, so a tab loads for itself all that it may come to need.

import { siteUrl } from "../core/site.ts";
import { fetchExcerpts } from "../course/excerpts.ts";

/** From the site's root. scripts/site.js fills it in. */
declare const LAZY_SCRIPTS: string[];

/** Never fails: what does not arrive now is asked for again when the network is back, and at its first use. */
export async function holdRelease(): Promise<void> {
  try {
    await Promise.all(LAZY_SCRIPTS.map((path) => holdScript(siteUrl(path))));
    await Promise.all([(await import("../import/jobs.ts")).fetchReader(), fetchExcerpts()]);
  } catch {
    addEventListener("online", holdRelease, { once: true });
  }
}

async function holdScript(url: string): Promise<void> {
  // A browser remembers a failed import until the page is reloaded, so the file is first tried another way.
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  await response.arrayBuffer();
  await import(/* @vite-ignore */ url);
}
