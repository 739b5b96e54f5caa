import { expect } from "@playwright/test";
import { loseContext, readViewer } from "../pixels.ts";
import {
  button,
  digest,
  get,
  holdFrames,
  load,
  open,
  playFor,
  runNatively,
  slider,
  step,
  test,
  withoutWebGl,
} from "../support.ts";

test("a bad link loads what is valid, and names the rest as plain text", async ({ page }) => {
  await open(page, "#v=2&lean.gain=2&landing.gain=99&breath.gain=much&<b>x.y</b>=1&paused=0");
  const alert = page.getByRole("alert");
  await expect(alert.getByRole("listitem")).toContainText([
    "version 2 is newer",
    "landing.gain is out of range",
    'breath.gain must be a number, not "much"',
    /unknown parameter "<b>?x\.y<\/b>?"/,
  ]);
  expect([await get(page, "lean.gain"), await get(page, "landing.gain")]).toEqual([2, 1]);
  await button(page, "Dismiss").click();
  await expect(alert).toBeHidden();
});

test("a link that was cut short says so, and keeps its settings", async ({ page, context }) => {
  await load(page, { params: { "lean.gain": 2 }, input: [{ move: [1, 0] }] });
  const link = await page.evaluate(() => window.footwork.link());
  const other = await context.newPage();
  await open(other, link.slice(0, -12));
  await expect(other.getByRole("alert")).toContainText("cut short");
  expect(await get(other, "lean.gain")).toBe(2);
});

test("the API refuses bad calls by name, and loses nothing", async ({ page }) => {
  await load(page, { input: [{ move: [1, 0] }] });
  await step(page, 30);
  const before = await digest(page);
  await expect(page.evaluate(() => window.footwork.set("lean.gain", Number.NaN))).rejects.toThrow("must be a number");
  await expect(page.evaluate(() => window.footwork.set("no.such", 1))).rejects.toThrow("unknown parameter");
  await expect(page.evaluate(() => window.footwork.load("{ broken"))).rejects.toThrow("not valid JSON");
  await expect(get(page, "toString")).rejects.toThrow("unknown parameter, signal or metric");
  await expect(step(page, -1)).rejects.toThrow("whole number");
  expect(await digest(page)).toBe(before);
  const problems = await page.evaluate(() => window.footwork.load({ version: 1, params: { "no.such": 1 } }));
  expect(problems).toEqual(['params: unknown parameter "no.such"']);
});

test("without WebGL2 the page says so, and still simulates and offers the link", async ({ page }) => {
  await withoutWebGl(page);
  await load(page, { input: [{ move: [0, 1] }] });
  await expect(page.getByRole("alert")).toContainText("WebGL2 is not available");
  await slider(page, "lean.gain").fill("2");
  await expect(page.getByLabel("Link to these settings")).toHaveValue(/lean\.gain=2/);
  await step(page, 60);
  await button(page, "Share").click();
  expect(runNatively(await page.getByLabel("Link to this run").inputValue()).digest).toBe(await digest(page));
});

test("a lost context is reported, and the same run returns at the window's new size", async ({ page }) => {
  await holdFrames(page);
  await load(page, { params: { "lean.gain": 2 }, input: [{ move: [1, 0] }] });
  await step(page, 40);
  const [before, link] = [await readViewer(page), await page.evaluate(() => window.footwork.link())];
  const size = page.viewportSize();
  const restore = await loseContext(page);
  await page.setViewportSize({ width: 1000, height: 600 });
  await playFor(page, 0.1);
  await restore();
  await expect.poll(async () => (await readViewer(page)).width).toBeLessThan(before.width - 100);
  expect(await page.evaluate(() => window.footwork.link())).toBe(link);

  // This time the browser never gives it back.
  await loseContext(page);
  await page.setViewportSize(size);
  await button(page, "Try the picture again").click();
  await expect(page.getByRole("alert")).toBeHidden();
  await expect.poll(async () => String((await readViewer(page)).pixels) === String(before.pixels)).toBe(true);
});

test("time in a stalled frame or a hidden tab is dropped, keys are let go, and the run replays", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    window.late = 0;
    window.requestAnimationFrame = (callback) => request((now) => callback(now + window.late));
  });
  await load(page, { params: { "lean.gain": 2 } });
  await page.evaluate(() => window.footwork.play());
  await page.keyboard.down("KeyW");
  await playFor(page, 1);
  const time = Number(await get(page, "time"));
  await page.evaluate(() => {
    // A hidden tab loses the focus, and gets no frames.
    dispatchEvent(new Event("blur"));
    document.dispatchEvent(new Event("visibilitychange"));
    window.late = 600_000;
  });
  await playFor(page, 0.1);
  expect(await get(page, "time")).toBeCloseTo(time + 0.1, 1);
  await playFor(page, 2);
  expect([await get(page, "state"), await get(page, "lean.gain")]).toEqual(["idle", 2]);
  const link = await page.evaluate(() => [window.footwork.pause(), window.footwork.link()][1]);
  expect(runNatively(link).digest).toBe(await digest(page));
});

test("a download that fails or is cut short says so, and another try opens the same link", async ({ page }) => {
  await withoutWebGl(page);
  const answers = [
    (route) => route.abort(),
    (route) => route.fulfill({ contentType: "application/wasm", body: "\0asm" }),
    (route) => route.continue(),
  ];
  await page.route("**/footwork_bg*.wasm", (route) => answers.shift()(route));
  await page.goto("#v=1&lean.gain=2&paused=0");
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  await expect(page.evaluate(() => window.footwork.ready)).rejects.toThrow("could not be downloaded");
  await button(page, "Try again").click();
  await expect(page.getByRole("alert")).toContainText("arrived damaged");
  await button(page, "Try again").click();
  await expect(slider(page, "lean.gain")).toHaveValue("2");
  expect(await get(page, "lean.gain")).toBe(2);
});

test("after a panic the page says so, and still offers the link", async ({ page }) => {
  await load(page, { input: [{ move: [0, 1] }] });
  await page.evaluate(() => {
    window.footwork.set("lean.gain", 2.5);
    window.footwork.step(10);
    // A panic is this trap, thrown through Rust frames that never finish.
    WebGL2RenderingContext.prototype.viewport = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await expect(page.getByRole("alert")).toContainText("Footwork has crashed");
  await expect(page.getByLabel("Last link")).toHaveValue(/lean\.gain=2\.5.*input=/);
  await expect(step(page, 1)).rejects.toThrow("has stopped");
  await button(page, "Reload with this link").click();
  await expect(button(page, "Pause")).toBeVisible();
  await expect(slider(page, "lean.gain")).toHaveValue("2.5");
});
