/** Where this code is served from: two folders below the site's root in development, and one below it once built. */
const ROOT = import.meta.env.DEV ? "../../" : "../";

/** The address of one of the site's files, such as `pkg.json`, even from a page elsewhere that embeds the sandbox. */
export function siteUrl(path: string): string {
  const here = import.meta.url;
  return new URL(ROOT + path, here).href;
}
