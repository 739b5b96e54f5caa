import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import jsQR from "jsqr";
import { button, digest, get, holdFrames, load, open, playFor, slider, step, test, withoutWebGl } from "../support.ts";

test.use({ deviceScaleFactor: 1 });

async function saved(page: Page, name: string): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

function pixels(page: Page, png: Buffer) {
  return page.evaluate(async (text) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${text}`)).blob());
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const colours = new Set(new Uint32Array(data.buffer)).size;
    return { width, height, colours, red: Array.from(data.filter((_, index) => index % 4 === 0)).join() };
  }, png.toString("base64"));
}

const importFile = (page: Page, text: string) =>
  page
    .getByRole("dialog")
    .locator("[type=file]")
    .setInputFiles({ name: "mine.json", mimeType: "text/json", buffer: Buffer.from(text) });

test("an assignment shows its question as text, and its locks hold against every way in", async ({ page }) => {
  const question = "Why <img src=x onerror=alert(1)> & 100% = #1?";
  await withoutWebGl(page);
  await load(page, { params: { "landing.gain": 0.5 } });
  await button(page, "Share").click();
  await page.getByText("Add a question or lock sliders").click();
  await page.getByRole("textbox", { name: "Question" }).fill(question);
  await button(page, "Lock all").click();
  await page.getByLabel("Lock Lean gain").uncheck();
  const link = await page.getByRole("dialog").getByLabel("Link to these settings").inputValue();
  expect(link).toContain("&unlocked=lean.gain&");
  await page.keyboard.press("Escape");
  await expect(slider(page, "landing.gain")).toBeEnabled();
  await button(page, "Share").click();
  await expect(page.getByRole("textbox", { name: "Question" })).toHaveValue(question);
  await page.keyboard.press("Escape");

  await open(page, link);
  await expect(page.getByRole("region", { name: "Question" }).locator("p")).toHaveText(question);
  await expect(slider(page, "landing.gain")).toBeDisabled();
  await expect(page.locator(".parameters .typed input:enabled")).toHaveCount(1);
  await expect(page.evaluate(() => window.footwork.set("landing.gain", 1))).rejects.toThrow("locked");
  await page.getByLabel("Preset", { exact: true }).selectOption("Heavy armour");
  expect([await get(page, "lean.gain"), await get(page, "landing.gain")]).toEqual([1.4, 0.5]);
  await page.getByLabel("Scene", { exact: true }).selectOption("playground");
  await expect(page).toHaveURL(/scene=playground.*question=Why.*unlocked=lean\.gain/);
});

test("a QR code scans as its link, and a link too long for one says so", async ({ page }) => {
  await withoutWebGl(page);
  const input = Array.from({ length: 400 }, (_, index) => ({ at: index / 7, look: Math.sin(index) }));
  await load(page, { params: { "lean.gain": 2 }, input });
  await button(page, "Share").click();
  await button(page.getByRole("dialog"), "QR code").first().click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("too long for a QR code");
  await button(page.getByRole("dialog"), "QR code").last().click();
  const { width, height, red } = await pixels(page, await page.getByRole("img", { name: "QR code" }).screenshot());
  const grey = Uint8ClampedArray.from(red.split(",").flatMap((value) => [value, value, value, 255]));
  const link = await page.getByRole("dialog").getByLabel("Link to these settings").inputValue();
  expect(jsQR(grey, width, height)?.data).toBe(link);
});

test("presets last in the browser, and travel as files whose faults are named", async ({ page }) => {
  await withoutWebGl(page);
  await load(page, { params: { "lean.gain": 2.5, "gait.sync": false } });
  await button(page, "Save or import presets").click();
  await page.getByLabel("Preset name").fill("<b>Mine</b>");
  await button(page, "Save").click();
  const file = JSON.parse(String(await saved(page, "Export to a file")));
  expect(file.presets).toEqual([{ name: "<b>Mine</b>", params: { "lean.gain": 2.5, "gait.sync": false } }]);
  await button(page, "Delete <b>Mine</b>").click();

  const alert = page.getByRole("dialog").getByRole("alert");
  for (const [text, cause] of [
    ["{", "mine.json: it is not valid JSON"],
    ["null", 'no list of "presets"'],
    ['{"version": 2, "presets": []}', "version 2 is newer"],
  ]) {
    await importFile(page, text);
    await expect(alert).toContainText(cause);
  }
  file.presets.push({ name: "Wild", params: { "lean.gain": 99 } }, 7);
  await importFile(page, JSON.stringify(file));
  await expect(alert.getByRole("listitem")).toContainText(["lean.gain is out of range", "preset 3 was left out"]);

  await page.reload();
  await load(page);
  await page.getByLabel("Preset", { exact: true }).selectOption("<b>Mine</b> (saved)");
  expect([await get(page, "lean.gain"), await get(page, "gait.sync")]).toEqual([2.5, false]);
});

for (const state of ["full", "blocked"]) {
  test(`${state} storage gives a notice and loses nothing on screen`, async ({ page }) => {
    await withoutWebGl(page);
    await page.addInitScript((state) => {
      const refuse = (name: string) => () => {
        throw new DOMException("refused", name);
      };
      if (state === "full") Storage.prototype.setItem = refuse("QuotaExceededError");
      else Object.defineProperty(window, "localStorage", { get: refuse("SecurityError") });
    }, state);
    await load(page, { params: { "lean.gain": 2.5 }, input: [{ move: [0, 1] }] });
    await step(page, 30);
    const before = await digest(page);
    await button(page, "Use dark theme").click();
    await expect(page.getByText(`storage is ${state}, so the theme`)).toBeVisible();
    await button(page, "Save or import presets").click();
    await page.getByLabel("Preset name").fill("Mine");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(`storage is ${state}`);
    await page.keyboard.press("Escape");
    await expect(page.getByLabel("Preset", { exact: true })).toHaveValue("Mine (saved)");
    await expect(button(page, "Use light theme")).toBeVisible();
    expect(await digest(page)).toBe(before);
  });
}

test("signals, plots, the picture and video are saved as files", async ({ page }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await holdFrames(page);
  await load(page, { input: [{ move: [1, 0], gait: "run" }], seconds: 12 });
  await step(page, 720);
  await button(page, "Share").click();
  const [header, ...rows] = String(await saved(page, "Signals (CSV)"))
    .trim()
    .split("\n")
    .map((row) => row.split(","));
  expect(rows).toHaveLength(720);
  expect(Number(rows[719][header.indexOf("speed")])).toBeCloseTo(Number(await get(page, "speed")), 4);

  const [plots, picture] = [await saved(page, "Plots (PNG)"), await saved(page, "Picture (PNG)")];
  for (const png of [plots, picture]) expect((await pixels(page, png)).colours).toBeGreaterThan(200);
  expect(picture.readUInt32BE(16)).toBe(await page.locator(".viewer canvas").evaluate((canvas) => canvas.width));

  await button(page, "Record video").click();
  for (let frame = 0; frame < 8; frame++) {
    await playFor(page, 0.1);
    await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
  }
  // The run had ended, so the video is of it playing again.
  expect(await get(page, "time")).toBeCloseTo(0.8, 0);
  const video = await saved(page, "Stop and save");
  const width = await page.evaluate(async (text) => {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const player = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([bytes])) });
    await new Promise((resolve, reject) => Object.assign(player, { onloadeddata: resolve, onerror: reject }));
    return player.videoWidth;
  }, video.toString("base64"));
  expect(width).toBe(picture.readUInt32BE(16) & ~1);
});
