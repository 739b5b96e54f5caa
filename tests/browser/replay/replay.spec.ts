import { expect } from "@playwright/test";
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

test("a slider changes its signal, and the shared link gives the same digest", async ({ page, context }) => {
  await load(page, { input: [{ move: [0, 1], gait: "run" }] });
  await step(page, 20);
  expect(await get(page, "lean.forward")).toBeGreaterThan(0.3);
  await slider(page, "lean.gain").fill("0");
  await step(page, 5);
  expect(await get(page, "lean.forward")).toBeCloseTo(0);
  await expect(page.getByTestId("lean.forward")).toContainText("0.00");
  await expect(page).toHaveURL(/&lean\.gain=0&/);

  await button(page, "Share").click();
  const link = await page.getByLabel("Link to this run").inputValue();
  const other = await context.newPage();
  await open(other, link);
  expect(await digest(other)).toBe(await digest(page));
  await expect(slider(other, "lean.gain")).toHaveValue("0");
  expect(runNatively(link).digest).toBe(await digest(page));

  await other.evaluate((text) => window.footwork.load(text), link);
  expect(await get(other, "tick")).toBe(0);
  await step(other, 25);
  expect(await digest(other)).toBe(await digest(page));
});

test("the browser and the command line agree through a knock-down and a get-up", async ({ page }) => {
  const scenario = {
    scene: "playground",
    seconds: 14,
    input: [
      { at: 0.2, move: [0.3, 1], gait: "run" },
      { at: 1.5, move: [-0.3, -1] },
      { at: 2.6, do: "jump", set: { "sim.rate": 50 } },
      { at: 4, move: [0, 0], do: "shove", impulse: [120, 20, -280] },
    ],
  };
  const native = runNatively(scenario);
  expect(native.events.map((event) => event.kind)).toEqual(expect.arrayContaining(["pivot", "ragdoll", "get_up"]));
  await load(page, scenario);
  await step(page, 250);
  await page.evaluate(() => window.footwork.seek(100));
  await step(page, native.ticks - 100);
  expect(await digest(page)).toBe(native.digest);
});

test("a run that was played by hand replays to its end and stops there", async ({ page, context }) => {
  const other = await context.newPage();
  for (const each of [page, other]) await Promise.all([holdFrames(each), withoutWebGl(each)]);
  await open(page);
  await playFor(page, 1);
  await page.keyboard.down("KeyW");
  await playFor(page, 1);
  await page.keyboard.press("Space");
  await page.evaluate(() => window.footwork.set("jump.air_control", 1));
  await playFor(page, 1);
  const link = await page.evaluate(() => window.footwork.link());

  await open(other, link);
  await playFor(other, 5);
  expect(await digest(other)).toBe(await digest(page));
  expect(runNatively(link).digest).toBe(await digest(page));
});

test("the demonstration shows every state, and loops with the sliders as they were left", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await open(page);
  await page.evaluate(() => window.footwork.set("lean.gain", 2));
  const states = await page.evaluate(() => {
    const seen = [];
    for (let frame = 0; frame < 300; frame++) {
      dispatchEvent(new Event("frame"));
      seen.push(window.footwork.get("state"));
    }
    return seen.filter((state, index) => state !== seen[index - 1]).join(" ");
  });
  expect(states).toMatch(/start cycle pivot .*jump .*stop .*ragdoll get_up idle start/);
  expect(await get(page, "time")).toBeLessThan(3);
  expect(await get(page, "lean.gain")).toBe(2);
});

test("a link restores the plots and overlays, and the address can be edited in place", async ({ page }) => {
  await load(page);
  await page.getByLabel("Add a plot").selectOption("speed");
  await button(page, "Remove the Lean plot").click();
  await button(page, "Skeleton").click();
  await expect(page).toHaveURL(/overlays=skeleton/);
  await page.reload();
  await expect(page.getByRole("figure")).toContainText(["Acceleration m/s²", "Pivot", "Speed m/s"]);
  await expect(button(page, "Skeleton")).toHaveAttribute("aria-pressed", "true");

  await page.goto("#v=1&scene=playground&landing.gain=0.5&paused=0");
  await expect(slider(page, "landing.gain")).toHaveValue("0.5");
  await expect(page.getByLabel("Scene", { exact: true })).toHaveValue("playground");
});
