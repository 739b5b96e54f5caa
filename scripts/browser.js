// The headless browser, and the server it visits, for tests, benchmarks and screenshots.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { root } from "./shell.js";

/** @returns {string} */
function findChromium() {
  const setting = process.env.FOOTWORK_CHROMIUM;
  if (setting && !existsSync(setting)) throw new Error(`FOOTWORK_CHROMIUM names a missing file: ${setting}`);
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
  const found = setting || names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("No Chromium or Chrome is on PATH. Install one, or set FOOTWORK_CHROMIUM to its path.");
  return found;
}

/** @returns {import("@playwright/test").LaunchOptions} */
export function launchOptions() {
  // Only WebGL gets the imitation GPU. Through it, the rest of the page would take three times as long to draw.
  const softwareWebGl = ["--use-angle=swiftshader-webgl", "--enable-unsafe-swiftshader"];
  const offline = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return { executablePath: findChromium(), args: [...softwareWebGl, ...offline, "--no-first-run"] };
}

/**
 * Bundles the page in `folder` as `npm run build` would, and serves it on a free loopback port.
 * @param {string} [folder] Where its index.html is, from the project's root.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serve(folder = ".") {
  /** @type {import("vite").InlineConfig} */
  const config = {
    configFile: join(root, "vite.config.ts"),
    root: join(root, folder),
    logLevel: "error",
    build: { outDir: join(root, "target", "served", folder === "." ? "site" : folder), emptyOutDir: true },
    preview: { port: 0 },
  };
  await build(config);
  const server = await preview(config);
  return { url: `${server.resolvedUrls?.local[0]}`, close: () => server.close() };
}

/**
 * Opens the page in `folder` for as long as `use` needs it.
 * @template T
 * @param {string} folder
 * @param {import("@playwright/test").BrowserContextOptions} options
 * @param {(page: import("@playwright/test").Page) => Promise<T>} use
 * @returns {Promise<T>}
 */
export async function visit(folder, options, use) {
  const server = await serve(folder);
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage(options);
    await page.goto(server.url);
    return await use(page);
  } finally {
    await browser.close();
    await server.close();
  }
}

/**
 * Playwright's global set-up: serves the site for as long as the tests run.
 * @returns {Promise<() => Promise<void>>}
 */
export default async function serveForTests() {
  const { url, close } = await serve();
  process.env.FOOTWORK_URL = url;
  return close;
}
