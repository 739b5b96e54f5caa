import { expect } from "@playwright/test";
import { button, digest, get, holdFrames, load, playFor, step, test, withoutWebGl } from "../support.ts";

test.beforeEach(({ page }) => withoutWebGl(page));

const link = (page) => page.evaluate(() => window.footwork.link());

test("after a click on a plot, the arrows step and Space plays, and the run stays whole", async ({ page }) => {
  await holdFrames(page);
  await load(page, { seconds: 5, input: [{ move: [1, 0] }, { at: 4, move: [0, -1] }] });
  await step(page, 300);
  const whole = await digest(page);
  await page.locator(".chart").first().click();
  const tick = Number(await get(page, "tick"));
  expect(tick).toBeLessThan(220);
  for (const key of ["ArrowRight", "ArrowUp", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  expect(await get(page, "tick")).toBe(tick + 2);
  await page.keyboard.press("Shift+ArrowLeft");
  expect(await get(page, "tick")).toBe(tick - 58);
  await page.keyboard.press("Space");
  await playFor(page, 0.5);
  expect(await get(page, "tick")).toBeGreaterThan(tick - 58);
  await page.keyboard.press("Space");
  await expect(button(page, "Play")).toBeVisible();
  await page.keyboard.press("End");
  expect(await digest(page)).toBe(whole);
});

test("any signals go together on a plot and come off again, each with a stroke of its own", async ({ page }) => {
  await load(page);
  const menu = page.getByLabel(/^Signals of/).last();
  await button(page, "Remove the Lean plot").click();
  await page.getByLabel("Add a plot").selectOption("lean.forward");
  await menu.selectOption("lean.right");
  await expect(page.getByRole("figure").last()).toHaveAccessibleName("Lean");
  expect(await link(page)).toContain("pivot.dot:pivot.pulse,lean.forward:lean.right&");

  await page.getByLabel("Add a plot").selectOption("accel.forward");
  for (const id of ["health.player", "health.foe", "enemy.distance", "enemy.cooldown"]) await menu.selectOption(id);
  const strokes = await page
    .getByRole("figure")
    .last()
    .locator("li i")
    .evaluateAll((marks) => marks.map((mark) => `${getComputedStyle(mark).color} ${mark.className}`));
  expect(new Set(strokes).size).toBe(5);

  for (const id of ["accel.forward", "health.player", "enemy.distance", "enemy.cooldown"]) await menu.selectOption(id);
  expect(await link(page)).toContain("lean.forward:lean.right,health.foe&");
  await expect(menu.locator('[value="health.foe"]')).toHaveCount(0);
});

test("the pivot's threshold is on its plot before any reversal", async ({ page }) => {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      if (text === "threshold") this.canvas.dataset.threshold = String(y / this.canvas.height);
      fillText.call(this, text, x, y);
    };
  });
  await load(page, { input: [{ move: [0, 1] }] });
  await step(page, 60);
  const share = Number(await page.locator("[data-threshold]").getAttribute("data-threshold"));
  expect(share).toBeGreaterThan(0.4);
  expect(share).toBeLessThan(0.8);
});
