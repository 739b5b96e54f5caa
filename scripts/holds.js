// Does a user's job in the real page, after ten minutes of play in the arena, and times how long each part holds it.

import { visit } from "./browser.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Runs in the page from its start. The browser reports every task of over 50 ms. Nothing is drawn, since drawing in
 * software would take the cores that are being timed.
 */
const WATCH = `window.holds = [];
new PerformanceObserver((tasks) => holds.push(...tasks.getEntries())).observe({ type: "longtask" });
for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
  WebGL2RenderingContext.prototype[name] = () => {};
}`;

/** A stick that moves on every frame and often reverses, with a knock-down every 30 s. */
const INPUT = Array.from({ length: 36_000 }, (_, frame) => {
  const at = Math.floor(frame / 0.06) / 1000;
  const angle = 0.9 * at + Math.PI * Math.floor(at / 2.3);
  const move = [Math.sin(angle), Math.cos(angle)].map((part) => Math.round(100 * part) / 100);
  return { at, move, ...(frame % 1800 === 60 && { do: "shove", impulse: [260, 0, 0] }) };
});

/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, id: string, value: string) => Promise<void>} */
const slide = (page, id, value) => page.locator(`input[name="${id}"]`).first().fill(value);

/** @type {Record<string, (page: Page) => Promise<unknown>>} */
const JOB = {
  twin: (page) => click(page, "Compare"),
  slider: (page) => slide(page, "lean.gain", "2"),
  undo: (page) => page.keyboard.press("Control+z"),
  key_while_catching_up: async (page) => {
    await slide(page, "lean.gain", "3");
    await page.locator("canvas").first().focus();
    await page.keyboard.press("Digit1");
  },
  take_over: async (page) => {
    await page.keyboard.press("w", { delay: 1500 });
    await page.keyboard.press("p");
  },
  live_slider: (page) => slide(page, "lean.gain", "0.5"),
  rewind: (page) => page.getByRole("slider", { name: "Timeline" }).click(),
  matching: (page) =>
    page
      .locator('input[name="matching.enabled"]')
      .evaluate((box) => void setTimeout(() => /** @type {HTMLElement} */ (box).click())),
  share: (page) => click(page, "Share"),
  signals: (page) => Promise.all([page.waitForEvent("download", { timeout: 120_000 }), click(page, "Signals (CSV)")]),
  open_its_link: async (page) => {
    const link = page.url();
    await page.goto(link.replace(/#.*/, "#v=1&scene=flat"));
    await page.goto(link);
  },
};

/**
 * Waits until the run and its twin have caught up, and returns the longest task since the last call.
 * @param {Page} page
 * @returns {Promise<number>}
 */
async function longestHold(page) {
  await page.waitForTimeout(1000);
  await page.getByRole("progressbar").waitFor({ state: "hidden", timeout: 120_000 });
  await page.waitForTimeout(1000);
  return Number(await page.evaluate("Math.max(0, ...holds.splice(0).map((task) => task.duration))"));
}

/**
 * In milliseconds, and 0 for under 50.
 * @returns {Promise<Record<string, number>>}
 */
export function pageHolds() {
  return visit(".", { viewport: { width: 1366, height: 657 }, serviceWorkers: "block" }, async (page) => {
    await page.evaluate(WATCH);
    await page.evaluate(async (input) => {
      await window.footwork.ready;
      window.footwork.load({ version: 1, scene: "arena", params: { "combat.infinite_health": true }, input });
      window.footwork.step(input.length);
    }, INPUT);
    await longestHold(page);
    /** @type {Record<string, number>} */
    const holds = {};
    for (const [name, act] of Object.entries(JOB)) {
      await act(page);
      holds[name] = await longestHold(page);
    }
    return holds;
  });
}
