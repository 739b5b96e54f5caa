import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";
import { expect } from "@playwright/test";
import { button, get, open, test, withoutWebGl } from "./support.ts";

const SITE = "target/served/site";
const FOLDER = "/course/week-1/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

test.use({ serviceWorkers: "allow" });

/** A static host that serves the site under a path, lets browsers cache it for an hour, and can be unplugged. */
async function host() {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  const site = { files: new Map(paths.map((path) => [relative(SITE, path), readFileSync(path)])), online: true };
  const server = createServer((request, response) => {
    if (!site.online) return request.socket.destroy();
    const path = request.url.split("?")[0].replace(FOLDER, "") || "index.html";
    if (!site.files.has(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", "cache-control": "max-age=3600" });
    response.end(site.files.get(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close });
}

const kept = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys())))
      .flat()
      .map((request) => request.url)
      .join(" ");
  });

test("one visit is enough to work offline, and a new release is picked up", async ({ page }) => {
  await withoutWebGl(page);
  const site = await host();
  const revisit = async (online, address = "") => {
    site.online = online;
    const browser = await page.context().newCDPSession(page);
    if (!online) await browser.send("Network.clearBrowserCache");
    await page.goto("about:blank");
    await open(page, `${site.url}${address}#v=1&paused=30`);
    expect(await get(page, "tick")).toBe(30);
  };
  try {
    await revisit(true);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await revisit(false, "index.html?from=mail");
    await button(page, "QR code").click();
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();

    const old = [...site.files.keys()].find((path) => /^assets\/index-.*\.js$/.test(path));
    site.files.set("assets/index-next.js", `${site.files.get(old)};window.release = 2`);
    site.files.delete(old);
    for (const path of ["index.html", "worker.js"]) {
      site.files.set(path, String(site.files.get(path)).replace(old, "assets/index-next.js"));
    }
    await revisit(true);
    expect(await page.evaluate(() => window.release)).toBe(2);
    await expect.poll(() => kept(page)).not.toContain(old);
    await revisit(false);
    expect(await page.evaluate(() => window.release)).toBe(2);
  } finally {
    site.close();
  }
});
