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

test("a movement key takes over, modifiers pick the gait, and losing focus lets go", async ({ page }) => {
  await load(page, { input: [{ at: 1, move: [0, -1] }] });
  await slider(page, "lean.gain").focus();
  await page.keyboard.down("KeyW");
  for (const [key, gait] of Object.entries({ KeyC: "walk", KeyX: "jog", ShiftLeft: "run", KeyF: "sprint" })) {
    await page.keyboard.down(key);
    await step(page, 90);
    expect(await get(page, "speed")).toBeCloseTo(Number(await get(page, `gait.${gait}_speed`)), 1);
    await page.keyboard.up(key);
  }
  expect(await get(page, "position.z")).toBeGreaterThan(10);
  await page.keyboard.press("Space");
  await step(page, 15);
  expect(await get(page, "jump.in_air")).toBe(1);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await step(page, 180);
  expect(await get(page, "state")).toBe("idle");
});

test("keys strafe, roll and gesture, the gaze follows the camera, and the link replays it all", async ({ page }) => {
  await withoutWebGl(page);
  await load(page);
  const press = async (keys: string[], ticks: number) => {
    for (const key of keys) await page.keyboard.press(key);
    await step(page, ticks);
  };
  await press(["KeyG", "KeyL", "KeyL", "KeyK", "KeyK", "KeyK"], 60);
  expect(await get(page, "slot.right_arm")).toBe(1);
  expect(await get(page, "aim.yaw")).toBeCloseTo(10, 1);
  expect(await get(page, "aim.pitch")).toBeCloseTo(15, 1);
  await page.keyboard.down("KeyD");
  for (const calm of ["Digit2", "Digit4"]) {
    await press(["Digit3"], 90);
    expect(await get(page, "yaw.capsule")).toBeCloseTo(10, 0);
    await press([calm], 90);
    expect(await get(page, "yaw.capsule")).toBeCloseTo(100, 0);
  }
  await press(["KeyG"], 30);
  expect(await get(page, "slot.upper_body")).toBe(1);
  await press(["KeyR"], 20);
  expect(await get(page, "state")).toBe("roll");
  expect(runNatively(await page.evaluate(() => window.footwork.link())).digest).toBe(await digest(page));
});

test("typing in a field moves nothing", async ({ page }) => {
  await load(page);
  await page.getByLabel("Search parameters").pressSequentially("heaviness");
  await page.keyboard.down("KeyS");
  await step(page, 30);
  expect(await get(page, "speed")).toBe(0);
  await page.keyboard.press("Backspace");
  await expect(slider(page, "landing.gain")).toBeVisible();
  await expect(slider(page, "lean.gain")).toBeHidden();
  await expect(slider(page, "lean.gain")).toBeAttached();
});

test("dragging orbits the camera, and forward follows it", async ({ page }) => {
  await load(page);
  await page.mouse.move(100, 250);
  await page.mouse.down();
  await page.mouse.move(357, 250, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.down("ArrowUp");
  await step(page, 60);
  expect(await get(page, "yaw.capsule")).toBeCloseTo(90, 0);
});

test("clicking the body shoves it, and the buttons knock it down and drop it", async ({ page }) => {
  await load(page);
  const canvas = page.locator(".viewer canvas");
  const { width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  await canvas.click({ position: { x: width / 5, y: height / 2 } });
  await step(page, 3);
  expect(await get(page, "physics.weight")).toBe(0);
  await canvas.click({ position: { x: width / 2, y: height * 0.4 } });
  await step(page, 3);
  expect(await get(page, "physics.weight")).toBeGreaterThan(0.3);

  await step(page, 120);
  await button(page, "Drop").click();
  await step(page, 2);
  expect(await get(page, "position.y")).toBeGreaterThan(1.9);
  await step(page, 120);
  await button(page, "Knock down").click();
  await step(page, 10);
  await expect(page.getByTestId("state")).toHaveText("Ragdoll");
});

test("pause holds, steps move one tick either way, and slow motion slows", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await open(page);
  await playFor(page, 1);
  await page.keyboard.press("KeyP");
  const [tick, before] = [Number(await get(page, "tick")), await digest(page)];
  await playFor(page, 1);
  await page.keyboard.press("Period");
  expect(await get(page, "tick")).toBe(tick + 1);
  await page.keyboard.press("Comma");
  expect(await digest(page)).toBe(before);

  await page.getByLabel("Playback speed").selectOption("0.25");
  await page.keyboard.press("KeyP");
  await playFor(page, 2);
  expect(Math.abs(Number(await get(page, "tick")) - tick - 30)).toBeLessThanOrEqual(1);
});

test("presets set the sliders, and a typed value, a refusal and a reset all show", async ({ page }) => {
  await load(page);
  const preset = page.getByLabel("Preset", { exact: true });
  for (const name of ["Responsive", "Realistic", "Everything off", "Heavy armour"]) {
    await preset.selectOption(name);
    await expect(preset).toHaveValue(name);
  }
  expect([await get(page, "landing.gain"), await get(page, "stage.lean")]).toEqual([1.5, true]);
  await preset.selectOption("Default");

  const typed = page.getByLabel("Lean gain, typed");
  for (const text of ["2.125", "99"]) {
    await typed.fill(text);
    await typed.press("Enter");
    await expect(typed).toHaveValue("2.125");
  }
  await expect(page.getByRole("alert")).toContainText("lean.gain is out of range");
  await expect(preset).toHaveValue("");
  await button(page, "Reset Lean gain").click();
  await expect(preset).toHaveValue("Default");
});

test("help opens by key, and the theme is remembered", async ({ page }) => {
  await load(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Hold to sprint");
  await page.keyboard.press("Escape");
  await button(page, "Use dark theme").click();
  await page.reload();
  await expect(button(page, "Use light theme")).toBeVisible();
});

test("the layout holds from a phone to a projector", async ({ page }) => {
  await withoutWebGl(page);
  await load(page);
  for (const [width, height] of [
    [360, 740],
    [1280, 720],
    [1920, 1080],
  ] as const) {
    await page.setViewportSize({ width, height });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    const viewer = await page.locator(".viewer").boundingBox();
    expect((viewer?.width ?? 0) * (viewer?.height ?? 0)).toBeGreaterThan(0.45 * width * height);
  }
});

test("the site works under any path", async ({ page }) => {
  const outside: string[] = [];
  await page.route("**/*", async (route) => {
    const url = route.request().url();
    if (!url.includes("/course/week-1/")) outside.push(url);
    await route.fulfill({ response: await route.fetch({ url: url.replace("/course/week-1/", "/") }) });
  });
  await open(page, "course/week-1/#v=1&paused=3");
  expect([await get(page, "tick"), outside]).toEqual([3, []]);
});

test("the metric chips start again when a parameter changes in the run", async ({ page }) => {
  await load(page, { params: { "stage.locomotion": false, "foot_lock.weight": 0 }, input: [{ move: [0, 1] }] });
  const slide = async () => Number(await page.getByTestId("slide_worst_cm").locator("b").textContent());
  await step(page, 120);
  expect(await slide()).toBeGreaterThan(100);
  await page.evaluate(() => {
    window.footwork.set("stage.locomotion", true);
    window.footwork.set("foot_lock.weight", 1);
  });
  await step(page, 3);
  expect(await slide()).toBeLessThan(20);
  expect(await get(page, "slide_worst_cm")).toBeGreaterThan(100);
});

test("Space presses a button reached by keyboard, and jumps after one was clicked", async ({ page }) => {
  await holdFrames(page);
  await load(page);
  await button(page, "Step forward").click();
  await page.keyboard.press("Space");
  expect(await get(page, "tick")).toBe(1);
  await button(page, "Skeleton").focus();
  await page.keyboard.press("Space");
  await expect(button(page, "Skeleton")).toHaveAttribute("aria-pressed", "true");
  await step(page, 15);
  expect(await get(page, "state")).toBe("jump");
});
