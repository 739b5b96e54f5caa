// Measures a first visit to the page: what it downloads before the character moves, and how soon that is.

import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "./browser.js";

/** @typedef {{ first_load_kb: number, moving_ms: number }} Figures */

/**
 * Runs in the page from its start. Milliseconds from the WebAssembly's arrival until two pictures of the playing
 * demonstration have been drawn, and the next frame has begun.
 */
const WAIT_FOR_MOTION = `window.moving = (async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const { drawElements } = WebGL2RenderingContext.prototype;
  let drawn = false;
  WebGL2RenderingContext.prototype.drawElements = function (...what) {
    drawn = true;
    drawElements.apply(this, what);
  };
  for (let pictures = 0; pictures < 2; pictures++) {
    while (!drawn) await frame();
    drawn = false;
  }
  const wasm = performance.getEntriesByType("resource").find((entry) => entry.name.includes("footwork_bg"));
  return performance.now() - wasm.responseEnd;
})()`;

/**
 * @param {import("@playwright/test").Browser} browser
 * @param {string} url
 * @returns {Promise<Figures>}
 */
async function visitAfresh(browser, url) {
  const page = await browser.newPage({ serviceWorkers: "block" });
  /** @type {Promise<Buffer>[]} */
  const files = [];
  page.on("response", (response) => files.push(response.body()));
  await page.addInitScript(WAIT_FOR_MOTION);
  await page.goto(url);
  const moving_ms = Number(await page.evaluate("window.moving"));
  const bytes = (await Promise.all(files)).reduce((sum, file) => sum + gzipSync(file).length, 0);
  await page.close();
  return { first_load_kb: bytes / 1000, moving_ms };
}

/**
 * The middle one, by time, of five visits with an empty cache.
 * @returns {Promise<Figures | undefined>}
 */
export async function firstLoad() {
  const [server, browser] = [await serve(), await chromium.launch(launchOptions())];
  try {
    const visits = [];
    while (visits.length < 5) visits.push(await visitAfresh(browser, server.url));
    return visits.sort((a, b) => a.moving_ms - b.moving_ms)[2];
  } finally {
    await browser.close();
    await server.close();
  }
}
