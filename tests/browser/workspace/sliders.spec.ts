// A slider stays where it is put.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  button,
  digest,
  download,
  get,
  holdFrames,
  link,
  load,
  open,
  playFor,
  RELEASED,
  runNatively,
  seek,
  slider,
  step,
  test,
  withoutWebGl,
} from "../support.ts";

const input = [
  { at: 0.2, move: [0, 1], gait: "run" },
  { at: 2, move: [0, -1] },
];
const run = { seconds: 5, input };

test.beforeEach(({ page }) => Promise.all([withoutWebGl(page), holdFrames(page)]));

async function gains(page, ...ticks) {
  const found = [];
  for (const tick of ticks) {
    await seek(page, tick);
    found.push(await get(page, "lean.gain"));
  }
  return found;
}

test("in a recording a value holds for the whole run, and the signals on both sides follow", async ({ page }) => {
  await load(page, run);
  await seek(page, 120);
  await slider(page, "lean.gain").fill("0");
  expect([await get(page, "tick"), ...(await gains(page, 36))]).toEqual([120, 0]);
  await button(page, "Share").click();
  const [header, ...rows] = readFileSync(await download(page, "Signals (CSV)"), "utf8")
    .trim()
    .split("\n");
  const leans = rows.map((row) => Number(row.split(",")[header.split(",").indexOf("lean.forward")]));
  expect([leans.length, Math.max(...leans.map(Math.abs))]).toEqual([300, 0]);
  await page.keyboard.press("Escape");

  await button(page, "Replay").click();
  await playFor(page, 6);
  expect(await digest(page)).toBe(runNatively({ ...run, params: { "lean.gain": 0 } }).digest);
  await page.keyboard.press("Control+z");
  expect(await digest(page)).toBe(runNatively(run).digest);
  await page.keyboard.press("Control+Shift+z");
  expect(await gains(page, 0)).toEqual([0]);
});

test("a drag late in a long run holds for all of it once it ends, as one step", async ({ page }) => {
  await load(page, { ...run, seconds: 30 });
  await seek(page, 1500);
  const { x, y, width, height } = await slider(page, "lean.gain").boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  expect(await digest(page)).toBe(runNatively({ ...run, seconds: 25, params: { "lean.gain": 3 } }).digest);
  await button(page, "Undo").click();
  expect(await gains(page, 1800, 0)).toEqual([1, 1]);
});

test("an assignment's slider and hand-in link survive a step back", async ({ page }) => {
  await open(page, "#v=1&paused=0");
  await page.evaluate((text) => window.footwork.load(text), readFileSync(`${RELEASED}/assignment.json`, "utf8"));
  await seek(page, 90);
  await page.getByRole("region", { name: "Assignment" }).getByRole("slider", { name: "Foot lock" }).fill("1");
  const answer = await page.getByLabel("Link to hand in").inputValue();
  await button(page, "Step back").click();
  expect(await get(page, "foot_lock.weight")).toBe(1);
  await expect(page.getByLabel("Link to hand in")).toHaveValue(answer);
  expect(answer).not.toContain("foot_lock.weight=0");
});

test("a run's timed changes play, a slider replaces them, and one undo brings them back", async ({ page }) => {
  await load(page, { ...run, input: [...input, { at: 3, move: [1, 0], set: { "lean.gain": 2 } }] });
  const opened = await link(page);
  expect(await gains(page, 240, 60)).toEqual([2, 1]);
  await slider(page, "lean.gain").fill("0.5");
  expect(await gains(page, 240, 0)).toEqual([0.5, 0.5]);
  await button(page, "Undo").click();
  expect(await link(page)).toBe(opened);
});

test("a script's change stays at its tick", async ({ page }) => {
  await load(page, run);
  await seek(page, 90);
  await page.evaluate(() => window.footwork.set("lean.gain", 2));
  expect(await gains(page, 30, 300)).toEqual([1, 2]);
  const timed = [...input, { at: 1.5, set: { "lean.gain": 2 } }];
  expect(await digest(page)).toBe(runNatively({ ...run, input: timed }).digest);
});

test("a move in live play is recorded, a rewind carries it back, and undo leaves the play", async ({ page }) => {
  await load(page);
  await page.keyboard.down("KeyW");
  await step(page, 120);
  await slider(page, "lean.gain").fill("3");
  await step(page, 60);
  await page.keyboard.up("KeyW");
  const played = { seconds: 3, input: [{ move: [0, 1] }] };
  const moved = runNatively({ ...played, input: [...played.input, { at: 2, set: { "lean.gain": 3 } }] });
  expect([await digest(page), runNatively(await link(page)).digest]).toEqual([moved.digest, moved.digest]);

  expect(await gains(page, 36, 180)).toEqual([3, 3]);
  expect(await digest(page)).toBe(runNatively({ ...played, params: { "lean.gain": 3 } }).digest);
  await button(page, "Undo").click();
  expect(await digest(page)).toBe(runNatively(played).digest);
  await button(page, "Redo").click();
  expect(await gains(page, 36, 180)).toEqual([3, 3]);
});

test("after Enter in a typed value, the keys are the character's again", async ({ page }) => {
  await load(page);
  await page.getByLabel("Lean gain, typed").fill("2");
  await page.keyboard.press("Enter");
  await page.keyboard.down("KeyW");
  await step(page, 30);
  await expect(page.getByLabel("Lean gain, typed")).toHaveValue("2");
  expect([await get(page, "lean.gain"), Number(await get(page, "speed")) > 1]).toEqual([2, true]);
});

test("leaving Solo returns to the user's stages, also after another tab, and a locked stage has none", async ({
  page,
}) => {
  await open(page, "#v=1&stage.breathing=0&locked=stage.landing&paused=0");
  const showStages = async () => {
    await page.getByRole("tab", { name: "Why" }).click();
    const section = page.locator("details", { has: page.getByText("Layers", { exact: true }) });
    await section.evaluate((details) => details.toggleAttribute("open", true));
  };
  const solo = (layer) => page.getByRole("button", { name: `Solo ${layer}` });
  await showStages();
  await expect(solo("Landing")).toBeDisabled();
  await solo("Lean").click();
  expect(await get(page, "stage.foot_lock")).toBe(false);
  await page.getByRole("tab", { name: "Sliders" }).click();
  await showStages();
  await solo("Lean").click();
  expect([await get(page, "stage.foot_lock"), await get(page, "stage.breathing")]).toEqual([true, false]);
});
