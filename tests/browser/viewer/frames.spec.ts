import { expect } from "@playwright/test";
import { Governor } from "../../../www/viewer/quality.ts";
import { countCalls, readViewer } from "../pixels.ts";
import { button, digest, get, holdFrames, load, playFor, runNatively, step, test } from "../support.ts";

/** The names of the levels that a governor goes through, when a frame at each takes `pace(name)` ms. */
function levels(seconds: number, pace: (name: string, frame: number) => number): string[] {
  const governor = new Governor();
  const names = [governor.quality.name];
  for (let [ms, frame] = [0, 0]; ms < 1000 * seconds; frame++) {
    const taken = pace(governor.quality.name, frame);
    governor.hear(taken);
    ms += Math.min(taken, 100);
    if (governor.quality.name !== names.at(-1)) names.push(governor.quality.name);
  }
  return names;
}

test("quality falls until the frames are quick, seldom tries again, and ignores stalls and a 30 Hz screen", () => {
  const weak = levels(300, (name) => ({ High: 60, Medium: 33.3 })[name] ?? 16.7);
  expect(weak.slice(0, 3)).toEqual(["High", "Medium", "Low"]);
  expect(weak.at(-1)).toBe("Low");
  expect(weak.length).toBeLessThan(12);
  expect(levels(60, (_, frame) => (frame % 100 === 0 ? 60_000 : 16.7))).toEqual(["High"]);
  expect(levels(60, () => 33.3)).toEqual(["High", "Medium", "Low", "Lowest", "High"]);
  expect(levels(60, (name, frame) => (frame < 100 && name !== "Low" ? 50 : 16.7)).at(-1)).toBe("High");
});

test("a slow device plays at a lower quality with the same result, and pauses on a full picture", async ({ page }) => {
  await holdFrames(page);
  await load(page, { input: [{ move: [0, 1] }] });
  const width = () => page.locator(".viewer canvas").evaluate((canvas: HTMLCanvasElement) => canvas.width);
  const full = (await readViewer(page)).width;
  await page.evaluate(() => window.footwork.play());
  await playFor(page, 1);
  expect(await width()).toBeLessThan(0.6 * full);
  await page.evaluate(() => window.footwork.pause());
  await playFor(page, 1);
  expect(await width()).toBe(full);
  const seconds = Number(await get(page, "time"));
  expect(runNatively({ seconds, input: [{ move: [0, 1] }] }).digest).toBe(await digest(page));

  await page.getByRole("button", { name: "Help" }).click();
  await page.getByLabel("Drawing quality").selectOption("High");
  await page.evaluate(() => window.footwork.play());
  await playFor(page, 0.3);
  expect(await width()).toBe(full);
});

test("while paused and untouched, nothing is drawn and no frame is asked for", async ({ page }) => {
  await Promise.all([holdFrames(page), countCalls(page, "clear")]);
  await page.addInitScript(() => {
    const [request, { clearRect }] = [requestAnimationFrame, CanvasRenderingContext2D.prototype];
    window.asked = 0;
    window.requestAnimationFrame = (callback) => ++window.asked && request(callback);
    CanvasRenderingContext2D.prototype.clearRect = function (...box) {
      window.asked++;
      clearRect.apply(this, box);
    };
  });
  const work = () => page.evaluate(() => [window.calls.clear, window.asked]);
  await load(page, { seconds: 1, input: [{ move: [0, 1] }] });
  await step(page, 30);
  await playFor(page, 3);
  const settled = await work();
  expect(settled[0]).toBeLessThan(10);
  await playFor(page, 3);
  expect(await work()).toEqual(settled);

  await button(page, "Skeleton").click();
  await playFor(page, 0.1);
  expect((await work())[0]).toBeGreaterThan(settled[0]);
});

test("a crowd of a thousand takes a few draw calls, and its frame is broken down", async ({ page }) => {
  await holdFrames(page);
  await load(page, { scene: "crowd", params: { "crowd.count": 1 } });
  const coloured = async () =>
    (await readViewer(page)).pixels.filter((pixel) => Math.max(...pixel) - Math.min(...pixel) > 50).length;
  const alone = await coloured();
  await page.getByRole("region", { name: "Viewer" }).getByRole("slider", { name: "Crowd size" }).fill("1000");
  expect(await coloured()).toBeGreaterThan(alone + 3000);

  await page.evaluate(() => window.footwork.play());
  await playFor(page, 0.2);
  const cost = page.locator(".cost");
  await expect(cost).toContainText(/Simulate\s*\d*[1-9]\d*\.\d+ ms/);
  await expect(cost).toContainText(/tick\s*\d+\.\d µs/);
  await expect(cost).toContainText(/In view\s*\d{3}Triangles in 1?\d calls/);
});

test("on a phone the frame's panel covers no chip, moves nothing as it opens, and has even swatches", async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await load(page, { scene: "crowd", params: { "crowd.count": 2 } });
  await page.evaluate(() => window.footwork.play());
  await playFor(page, 0.2);
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const [[panel], hint] = [await boxes(".cost"), await boxes(".hud .hint")];
  for (const chip of await boxes(".chips > :visible")) expect(chip.bottom).toBeLessThanOrEqual(panel.top);
  await page.locator(".cost summary").click();
  await expect(page.locator(".cost dt i")).toHaveCount(5);
  expect(await boxes(".hud .hint")).toEqual(hint);
  expect(new Set((await boxes(".cost dt i")).map(({ width, height }) => `${width} ${height}`)).size).toBe(1);
});
