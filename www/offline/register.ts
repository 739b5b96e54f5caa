import { siteUrl } from "../core/site.ts";

/** Starts the worker that keeps a copy of the site. Browsers offer one only over HTTPS and on loopback. */
export function keepOffline(notify: (notice: string) => void): void {
  const refused = (): void => {
    if (navigator.onLine) notify("Footwork will not open offline: the host failed, or storage is full or blocked.");
  };
  register(refused).catch(refused);
}

async function register(onRefused: () => void): Promise<void> {
  const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
  const registration = await workers?.register(siteUrl("worker.js"));
  if (!registration) return;
  const { installing } = registration;
  installing?.addEventListener("statechange", () => {
    if (installing.state === "redundant" && !registration.active) onRefused();
  });

  // A first visit fetches a teacher's own lessons before the worker is there to see them.
  if (workers.controller) return;
  const { active } = await workers.ready;
  new PerformanceObserver((entries) => {
    const unseen = entries.getEntries().filter((entry) => (entry as PerformanceResourceTiming).workerStart === 0);
    active?.postMessage({ type: "CACHE_URLS", payload: { urlsToCache: unseen.map((entry) => entry.name) } });
  }).observe({ type: "resource", buffered: true });
}
