import { expect } from "@playwright/test";
import { digest, get, holdFrames, open, playFor, runNatively, step, test } from "./support.ts";

const FALL = { version: 1, seconds: 2, input: [{ at: 0.2, do: "shove", impulse: [300, 0, 0] }] };

test.beforeEach(async ({ page }) => {
  await holdFrames(page);
  // The timer that fetches the rest must not race the test.
  await page.addInitScript(() => {
    const original = setTimeout;
    Object.assign(window, { setTimeout: (run, ms, ...more) => (ms === 5000 ? 0 : original(run, ms, ...more)) });
  });
});

test("the opening page runs on the first part alone, and a tick that needs the rest gets it", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await open(page);
  await playFor(page, 1);
  await step(page, 18 * 60);
  await playFor(page, 0.1);
  expect(fetched.filter((url) => /\.wasm|functions|markdown/.test(url))).toEqual([
    expect.stringMatching(/footwork_bg/),
  ]);

  await page.evaluate((scenario) => window.footwork.load(scenario), FALL);
  await step(page, 120);
  expect(await get(page, "state")).toBe("ragdoll");
  expect(await digest(page)).toBe(runNatively(FALL).digest);
});

test("when the rest cannot be had, the page says so and keeps the run's link", async ({ page }) => {
  await page.route(/footwork_rest/, (route) => route.abort());
  await open(page, "#v=1&lean.gain=1.7&paused=0");
  await page.evaluate((scenario) => window.footwork.load({ ...scenario, params: { "lean.gain": 1.7 } }), FALL);
  await expect(step(page, 120)).rejects.toThrow(/could not be downloaded/);
  await expect(page.getByText("check the connection")).toBeVisible();
  expect(await page.evaluate(() => window.footwork.link())).toContain("lean.gain=1.7");
});
