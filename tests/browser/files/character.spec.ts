import { execFileSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { button, digest, load, runNatively, step, test } from "../support.ts";

const RUN = { seconds: 1, input: [{ at: 0, move: [0, 1], gait: "run" }] };

const pick = (page: Page, file: Parameters<Page["setInputFiles"]>[1]) =>
  page.locator("input[type=file][name=import]").setInputFiles(file);

test("a rig is described, worn, corrected and taken off, and its link replays natively", async ({ page }) => {
  const rig = test.info().outputPath("short.bvh");
  execFileSync("target/debug/footwork", ["run", "#v=1&seconds=0.2&retarget.legs=0.8", "--bvh", rig]);
  await load(page, RUN);
  await step(page, 60);
  const plain = await digest(page);

  await pick(page, rig);
  const card = page.locator(".character");
  await expect(card).toContainText("Unity or VRM names · Arms down");
  await expect(card.getByLabel("Units").locator("option:checked")).toHaveText("Centimetres (found)");
  await button(page, "Wear").click();
  const worn = await digest(page);
  expect(worn).not.toBe(plain);

  await card.getByLabel("Worn at").fill("1.5");
  await card.getByLabel("Worn at").blur();
  await card.getByText("Bone map: 22 of 22").click();
  await card.locator("select[name=neck]").selectOption("None");
  await expect(card).toContainText("21 of 22");
  const corrected = await digest(page);
  expect(corrected).not.toBe(worn);
  const link = await page.evaluate(() => window.footwork.link());
  const native = execFileSync("target/debug/footwork", ["run", link, "--file", rig], { encoding: "utf8" });
  expect(JSON.parse(native).digest).toBe(corrected);

  await card.locator("select[name=leftHand]").selectOption("head");
  await expect(card.getByRole("alert")).toContainText("mapped to the same node");
  expect(await digest(page)).toBe(corrected);
  await button(page, "Undo my corrections").click();
  expect(await digest(page)).toBe(worn);
  await button(page, "Take off").click();
  expect(await digest(page)).toBe(plain);

  const stick = "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation End Site { OFFSET 0 1 0 } }";
  const buffer = Buffer.from(`${stick}\nMOTION\nFrames: 1\nFrame Time: 0.1\n0\n`);
  await pick(page, { name: "stick.bvh", mimeType: "text/plain", buffer });
  await expect(page.getByRole("region", { name: "stick.bvh", exact: true })).toContainText("no two arms and two legs");

  const variant = { ...RUN, params: { "retarget.legs": 0.6, "retarget.rest_arms": 45, "retarget.rest_pose": 0.5 } };
  await page.evaluate((value) => window.footwork.load({ version: 1, ...value }), variant);
  await step(page, 60);
  expect(await digest(page)).toBe(runNatively(variant).digest);
});
