import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { button, digest, get, load, slider, step, test, withoutWebGl } from "../support.ts";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
test.beforeEach(({ page }) => withoutWebGl(page));

const RUN = { seconds: 5, input: [{ move: [0, 1], gait: "run" }] };
/** A thumb sets off a little sideways, and then goes down the screen. */
const SCROLL = [[3, 1], ...[6, 20, 40, 60, 80].map((down) => [5, down])];
const SCROLL_UP = SCROLL.map(([x, y]) => [x, -y]);
const DRAG = [6, 20, 40, 60].map((across) => [across, 3]);
const TAP = [];

/** Puts a finger on a share of the way across, moves it through these offsets, and lifts it. */
async function touch(page: Page, target: Locator, share: number, path: number[][]): Promise<void> {
  // Clear of the viewer, which stays at the top.
  await target.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await target.hover({ trial: true });
  const box = await target.boundingBox();
  const [x, y] = [box.x + share * box.width, box.y + box.height / 2];
  const screen = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await send("touchStart", { x, y });
  for (const [across, down] of path) await send("touchMove", { x: x + across, y: y + down });
  await send("touchEnd");
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

async function scrollFrom(page: Page, target: Locator, share: number, path = SCROLL): Promise<void> {
  const scrolled = page.evaluate(() => {
    const listen = (type, listener) => addEventListener(type, listener, { capture: true, once: true });
    return new Promise((resolve) => listen("touchstart", () => listen("scrollend", () => resolve(true))));
  });
  await touch(page, target, share, path);
  await scrolled;
}

test("a scroll that starts on a slider leaves it alone, and a tap or a drag moves it", async ({ page }) => {
  await load(page, RUN);
  const gain = slider(page, "lean.gain");
  const [most, before] = [Number(await gain.getAttribute("max")), await get(page, "lean.gain")];
  for (const share of [0.8, Number(before) / most]) {
    await scrollFrom(page, gain, share);
    expect(await get(page, "lean.gain")).toBe(before);
    await expect(gain).toHaveValue(String(before));
  }

  await touch(page, gain, 0.75, TAP);
  const tapped = Number(await get(page, "lean.gain"));
  expect(tapped / most).toBeCloseTo(0.75, 1);
  await touch(page, gain, 0.3, DRAG);
  expect(Number(await get(page, "lean.gain")) / most).toBeCloseTo(0.3 + 60 / (await gain.boundingBox()).width, 1);
  await page.keyboard.press("KeyZ");
  expect(await get(page, "lean.gain")).toBe(tapped);
  await page.keyboard.press("KeyZ");
  expect(await get(page, "lean.gain")).toBe(before);
});

test("a scroll that starts on the timeline or a plot does not seek, and a tap or a drag does", async ({ page }) => {
  await load(page, RUN);
  await step(page, 300);
  const [timeline, plot] = [page.getByRole("slider", { name: "Timeline" }), page.locator(".chart").first()];
  for (const target of [timeline, plot]) {
    await scrollFrom(page, target, 0.4, SCROLL_UP);
    expect(await get(page, "tick")).toBe(300);
  }
  await touch(page, timeline, 0.2, TAP);
  const tapped = Number(await get(page, "time"));
  expect(tapped).toBeCloseTo(1, 0);
  // Before the drag, since the browser takes a tap just after one as the end of its fling.
  await touch(page, plot, 0.8, TAP);
  await expect.poll(() => get(page, "time")).toBeGreaterThan(3);
  await touch(page, timeline, 0.2, DRAG);
  expect(await get(page, "time")).toBeCloseTo(tapped * (1 + 60 / (0.2 * (await timeline.boundingBox()).width)), 1);
});

test("a scroll that starts on a clip's markers edits nothing, and a drag does", async ({ page }) => {
  const walking = { seconds: 5, input: [{ move: [0, 1], gait: "walk" }] };
  const [file, scenario] = [test.info().outputPath("stroll-walk.bvh"), test.info().outputPath("stroll.json")];
  writeFileSync(scenario, JSON.stringify({ version: 1, ...walking }));
  execFileSync("target/debug/footwork", ["run", scenario, "--bvh", file]);
  await load(page, walking);
  await step(page, 120);
  await page.locator("input[name=import]").setInputFiles(file);
  await button(page, "Use clip").click();
  await button(page, "Markers of walk").click();
  const [end, speed] = ["Loop end", "Root speed"].map((name) => page.getByRole("slider", { name }));
  const value = async (handle) => Number(await handle.getAttribute("aria-valuenow"));
  const clock = page.locator(".take-tools output");
  const state = async () => [await digest(page), await clock.textContent(), await value(end), await value(speed)];
  const before = await state();

  await scrollFrom(page, end, 0.5, SCROLL_UP);
  await scrollFrom(page, speed, 0.5, SCROLL_UP);
  await scrollFrom(page, page.locator(".take-lane .track").first(), 0.05, SCROLL_UP);
  await scrollFrom(page, page.getByRole("slider", { name: "Time", exact: true }), 0.9, SCROLL_UP);
  expect(await state()).toEqual(before);

  await touch(page, speed, 0.5, TAP);
  await expect(speed).toHaveAttribute("data-selected", "true");
  expect(await state()).toEqual(before);
  await touch(page, speed, 0.5, SCROLL_UP.slice(0, 3));
  expect(await value(speed)).toBeGreaterThan(before[3]);
  await touch(page, end, 0.5, DRAG.slice(0, 2));
  expect(await value(end)).toBeGreaterThan(before[2]);
  expect(await digest(page)).not.toBe(before[0]);
});
