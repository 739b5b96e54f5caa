// The service worker. Files named by their content are kept from the start. The page and the course, which a release
// or a teacher changes in place, come from the network while there is one, and otherwise from their last copy.
//
// A new release's worker never skips its wait. Taking over deletes the files of older releases, so it does that only
// when no tab is left that could ask for them.

import { cacheNames, clientsClaim } from "workbox-core";
import { precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst, NetworkFirst } from "workbox-strategies";

/** Every file of this release, from the site's root. scripts/site.js fills it in. */
declare const FILES: string[];
declare const self: {
  location: Location;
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
      // A host that is down behind its proxy still answers.
      fetchDidSucceed: async ({ response, state }) => {
        if (response.status < 500) return response;
        if (state) state.failure = response;
        throw new Error(`the server answered ${response.status}`);
      },
      // With no copy either, the host's own answer says most.
      handlerDidError: async ({ state }) => state?.failure,
    },
  ],
});

precacheAndRoute(FILES.filter(isHashed).map((url) => ({ url, revision: null })));

// A tab may run a newer release than this worker. The worker that waits keeps that release's files in the same cache.
registerRoute(({ url }) => isHashed(pathOf(url.href)), new CacheFirst({ cacheName: cacheNames.precache }));

// A host may serve other things beside the site, and those are left alone.
registerRoute(({ url }) => {
  const path = pathOf(url.href);
  return path === "" || FILES.includes(path) || path.startsWith("lessons/");
}, fresh);

self.addEventListener("install", (event) => {
  const requests = FILES.filter((path) => !isHashed(path)).map((path) => ROOT + pathOf(ROOT + path));
  // A teacher may have removed a lesson, so a missing file does not fail the install.
  event.waitUntil(Promise.allSettled(requests.map((request) => fresh.handle({ event, request }))));
});

clientsClaim();
