import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { button, digest, load, step, test } from "../support.ts";

const WALKING = { seconds: 4, input: [{ at: 0, move: [0, 1], gait: "walk" }] };

/** Imports a recording of our own character, walking slowly. */
async function importWalk(page: Page): Promise<string> {
  const [file, scenario] = [test.info().outputPath("stroll-walk.bvh"), test.info().outputPath("stroll.json")];
  writeFileSync(scenario, JSON.stringify({ version: 1, ...WALKING, seconds: 5, params: { "gait.walk_speed": 1.1 } }));
  execFileSync("target/debug/footwork", ["run", scenario, "--bvh", file]);
  await load(page, WALKING);
  await step(page, 240);
  await page.locator("input[type=file][name=import]").setInputFiles(file);
  return file;
}

test("a clip takes a role, its markers move by keyboard and by pointer, and it can be removed", async ({ page }) => {
  const file = await importWalk(page);
  const ours = await digest(page);
  const role = page.getByRole("combobox", { name: "Role" });
  await expect(role).toHaveValue("walk");
  await role.selectOption("run_pivot");
  await button(page, "Use clip").click();
  await expect(page.locator(".takes > [role=alert]")).toContainText("stroll-walk.bvh as run_pivot");
  expect(await digest(page)).toBe(ours);

  await role.selectOption("walk");
  await button(page, "Use clip").click();
  const detected = await digest(page);
  expect(detected).not.toBe(ours);

  await button(page, "Markers of walk").click();
  const end = page.getByRole("slider", { name: "Loop end" });
  const before = Number(await end.getAttribute("aria-valuenow"));
  await end.press("Shift+ArrowLeft");
  expect(Number(await end.getAttribute("aria-valuenow"))).toBeCloseTo(before - 0.1, 2);
  const shortened = await digest(page);
  expect(shortened).not.toBe(detected);

  const key = await page.getByRole("slider", { name: "Yaw key 1" }).boundingBox();
  if (!key) throw new Error("the yaw key is hidden");
  await page.mouse.move(key.x + key.width / 2, key.y + key.height / 2);
  await page.mouse.down();
  await page.mouse.move(key.x + key.width / 2, key.y - 6, { steps: 2 });
  await page.mouse.up();
  await expect(button(page, "Reset yaw to detected")).toBeVisible();
  const edited = await digest(page);
  expect(edited).not.toBe(shortened);
  const link = await page.evaluate(() => window.footwork.link());
  const report = execFileSync("target/debug/footwork", ["run", link, "--file", file], { encoding: "utf8" });
  expect(JSON.parse(report).digest).toBe(edited);

  await button(page, "Reset all").click();
  expect(await digest(page)).toBe(detected);
  await page.keyboard.press("Escape");
  await page.getByRole("tab", { name: "Why" }).click();
  await page.getByText("Blend space", { exact: true }).click();
  await expect(page.getByRole("tabpanel").getByText("stroll-walk").first()).toBeVisible();
  await page.getByRole("tab", { name: "Files" }).click();
  await button(page, "Remove walk").click();
  expect(await digest(page)).toBe(ours);
});
