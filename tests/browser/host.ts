import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, relative } from "node:path";
import { expect, type Page } from "@playwright/test";
import { button, digest, runNatively, step } from "./support.ts";

const SITE = "target/served/site";
const FOLDER = "/course/week-1/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** A static host that serves the site under a path, lets browsers cache it for an hour, and can be unplugged or fail. */
export async function host() {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  const site = {
    files: new Map(paths.map((path) => [relative(SITE, path), readFileSync(path)])),
    online: true,
    failure: 0,
  };
  const server = createServer((request, response) => {
    if (!site.online) return request.socket.destroy();
    if (site.failure) return response.writeHead(site.failure, { "content-type": "text/html" }).end("The host is down");
    response.setHeader("access-control-allow-origin", "*");
    const path = request.url.split("?")[0].replace(FOLDER, "") || "index.html";
    if (!site.files.has(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", "cache-control": "max-age=3600" });
    response.end(site.files.get(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  /** Replaces the site with a release in which every hashed file has a new name, and the page sets `window.release`. */
  const release = () => {
    const hashed = [...site.files.keys()].filter((path) => path.startsWith("assets/")).map((path) => basename(path));
    const renamed = (text) => hashed.reduce((sofar, name) => sofar.replaceAll(name, `next-${name}`), text);
    const next = (path, content) => (/\.(js|html)$/.test(path) ? renamed(String(content)) : content);
    site.files = new Map([...site.files].map(([path, content]) => [renamed(path), next(path, content)]));
    site.files.set("index.html", `${site.files.get("index.html")}<script>window.release = 2</script>`);
  };
  return Object.assign(site, { release, url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close });
}

/** Uses what is left out of the first load: the physics, export, import, the QR code, the Class tab and a lesson. */
export async function useLateParts(page: Page): Promise<void> {
  const fall = { version: 1, seconds: 1, input: [{ at: 0.2, do: "shove", impulse: [300, 0, 0] }] };
  await page.evaluate((scenario) => window.footwork.load(scenario), fall);
  await step(page, 60);
  expect(await digest(page)).toBe(runNatively(fall).digest);

  await button(page, "Share").click();
  await button(page.getByRole("dialog"), "QR code").first().click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Character (GLB)").click()]);
  await button(page.getByRole("dialog"), "Close").click();
  const glb = { name: "hero.glb", mimeType: "", buffer: readFileSync(await download.path()) };
  await page.locator("input[name=import]").setInputFiles(glb);
  await expect(page.getByRole("region", { name: "hero.glb", exact: true })).toContainText("triangles");

  await page.getByRole("tab", { name: "Class" }).click();
  await expect(page.getByText("Sweep a slider")).toBeVisible();
  await page.evaluate(() => window.footwork.load("#v=1&lesson=lean"));
  await expect(page.locator("div.prose p").first()).toBeVisible();
}
