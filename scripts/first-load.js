// Measures a first visit to a lesson's link: what it downloads before the character moves, and how soon that is.

import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "./browser.js";

/**
 * Runs in the page from its start. Milliseconds from the WebAssembly's arrival until two pictures of the playing
 * lesson have been drawn, and the next frame has begun.
 */
const WAIT_FOR_MOTION = `window.moving = (async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const { drawElementsInstanced } = WebGL2RenderingContext.prototype;
  let drawn = false;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...what) {
    drawn = true;
    drawElementsInstanced.apply(this, what);
  };
  for (let pictures = 0; pictures < 2; pictures++) {
    while (!drawn) await frame();
    drawn = false;
  }
  const wasm = performance.getEntriesByType("resource").find((entry) => entry.name.includes("footwork_bg"));
  return performance.now() - wasm.responseEnd;
})()`;

/** @typedef {import("@playwright/test").Page} Page */

/**
 * @param {Page} page
 * @param {string} url
 * @returns {Promise<number>}
 */
async function timeVisit(page, url) {
  await page.addInitScript(WAIT_FOR_MOTION);
  await page.goto(url);
  return Number(await page.evaluate("window.moving"));
}

/**
 * Gzipped bytes. Reading every response slows a visit, so this one is not timed.
 * @param {Page} page
 * @param {string} url
 * @returns {Promise<number>}
 */
async function weighVisit(page, url) {
  /** @type {Promise<Buffer>[]} */
  const files = [];
  page.on("response", (response) => files.push(response.body()));
  await timeVisit(page, url);
  // The other lessons follow once the character is moving.
  page.removeAllListeners("response");
  return (await Promise.all(files)).reduce((sum, file) => sum + gzipSync(file).length, 0);
}

/**
 * Each visit has an empty cache. The time is the median of five.
 * @returns {Promise<{ first_load_kb: number, moving_ms: number | undefined }>}
 */
export async function firstLoad() {
  const [server, browser] = [await serve(), await chromium.launch(launchOptions())];
  /** @type {(measure: typeof timeVisit) => Promise<number>} */
  const afresh = async (measure) => {
    const page = await browser.newPage({ serviceWorkers: "block" });
    return measure(page, `${server.url}#v=1&lesson=lean`).finally(() => page.close());
  };
  try {
    const [bytes, times] = [await afresh(weighVisit), /** @type {number[]} */ ([])];
    while (times.length < 5) times.push(await afresh(timeVisit));
    return { first_load_kb: bytes / 1000, moving_ms: times.sort((a, b) => a - b)[2] };
  } finally {
    await browser.close();
    await server.close();
  }
}
