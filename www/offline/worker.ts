// The service worker. Files named by their content are kept from the start. The page and the course, which a release
// or a teacher changes in place, come from the network while there is one, and otherwise from their last copy.

import { cacheNames, clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";

/** Every file of this release, from the site's root. scripts/site.js fills it in. */
declare const FILES: string[];
declare const self: {
  location: Location;
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};
type WorkerEvent = Event & { waitUntil(work: Promise<unknown>): void };

/** Seconds to wait for a crowded classroom's network before using the copy. */
const PATIENCE = 4;
const ROOT = new URL("./", self.location.href).href;

const isHashed = (path: string): boolean => path.startsWith("assets/");

/** One name for a file, whatever query or fragment it was asked for with. */
function pathOf(address: string): string {
  const { origin, pathname } = new URL(address);
  return (origin + pathname).replace(ROOT, "").replace(/^index\.html$/, "");
}

const fresh = new NetworkFirst({
  networkTimeoutSeconds: PATIENCE,
  plugins: [
    {
      cacheKeyWillBeUsed: async ({ request }) => ROOT + pathOf(request.url),
      // Many static hosts let the browser's own cache answer for hours without asking.
      requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),
    },
  ],
});

/** Most visitors never import a file, so the module that reads them is kept only once it has been used. */
const isPrecached = (path: string): boolean => isHashed(path) && !path.includes("footwork_worker");

precacheAndRoute(FILES.filter(isPrecached).map((url) => ({ url, revision: null })));

// A host may serve other things beside the site, and those are left alone.
registerRoute(({ url }) => {
  const path = pathOf(url.href);
  return path === "" || FILES.includes(path) || isHashed(path) || path.startsWith("lessons/");
}, fresh);

self.addEventListener("install", (event) => {
  const requests = FILES.filter((path) => !isHashed(path)).map((path) => ROOT + pathOf(ROOT + path));
  // A teacher may have removed a lesson, so a missing file does not fail the install.
  event.waitUntil(Promise.allSettled(requests.map((request) => fresh.handle({ event, request }))));
  void self.skipWaiting();
});

/** Until its own worker is installed, a new release's files are kept with the fresh ones. */
async function forgetOldReleases(): Promise<void> {
  const cache = await caches.open(cacheNames.runtime);
  for (const request of await cache.keys()) {
    const path = pathOf(request.url);
    if (isPrecached(path) || (isHashed(path) && !FILES.includes(path))) await cache.delete(request);
  }
}

self.addEventListener("activate", (event) => event.waitUntil(forgetOldReleases()));
clientsClaim();
