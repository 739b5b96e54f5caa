import { expect, type Page } from "@playwright/test";
import { button, get, load, step, test } from "../support.ts";

test.use({ deviceScaleFactor: 1 });

const REVERSAL = {
  input: [
    { move: [0, 1], gait: "run" },
    { at: 2, move: [0, -1] },
  ],
};

async function openWhy(page: Page, ticks: number, section?: string): Promise<void> {
  await load(page, REVERSAL);
  await step(page, ticks);
  await page.getByRole("tab", { name: "Why" }).click();
  if (section) await page.locator(".why summary", { hasText: section }).click();
}

test("the graph, the log, the plot and the chip show the same tick, also after going back", async ({ page }) => {
  await openWhy(page, 121);
  const latest = page.locator(".transitions li").first();
  await expect(page.locator(".state-graph .present")).toHaveText("Pivot");
  await expect(page.getByTestId("state")).toHaveText("Pivot");
  await expect(page.getByTestId("pivot.pulse")).toContainText("on");
  await expect(latest).toContainText("Cycle → Pivot");
  await expect(latest).toContainText("dot −1.00, threshold −0.50");

  await page.evaluate(() => window.footwork.seek(120));
  await expect(page.locator(".state-graph .present")).toHaveText("Cycle");
  await expect(page.getByTestId("pivot.pulse")).toContainText("off");
  await expect(latest).toContainText("Start → Cycle");
});

test("the blend space shows the weights in use", async ({ page }) => {
  await openWhy(page, 0, "Blend space");
  await page.evaluate(() => window.footwork.set("gait.run_speed", 3.65));
  await step(page, 110);
  await expect(page.locator(".playing li")).toHaveText([/50% jog cycle/, /50% run cycle/]);
});

test("a layer can be weighed and soloed, and shows what it adds", async ({ page }) => {
  await openWhy(page, 28, "Layers");
  await page.getByLabel("What each adds to").selectOption("hips");
  await expect(page.getByTestId("layer.lean")).toContainText(/1[01]\.\d°/);
  await page.getByLabel("Lean: weight").fill("0");
  await step(page, 1);
  await expect(page.getByTestId("layer.lean")).toContainText("0.0° · 0.0 cm");

  await page.getByTestId("layer.breathing").getByRole("checkbox").uncheck();
  const switches = () => Promise.all(["lean", "foot_lock", "breathing"].map((stage) => get(page, `stage.${stage}`)));
  await button(page, "Solo Lean").click();
  expect(await switches()).toEqual([true, false, false]);
  await button(page, "Solo Lean").click();
  expect(await switches()).toEqual([true, true, false]);
});

test("the clip browser shows an additive over a clip", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await openWhy(page, 0, "Clips and joint angles");
  await button(page, "Browse clips").click();
  const dialog = page.getByRole("dialog");
  const picture = async () => (await dialog.locator("canvas").screenshot()).toString("base64");
  await dialog.getByRole("combobox", { name: "Clip" }).selectOption("walk_cycle");
  const plain = await picture();
  await dialog.getByRole("combobox", { name: "Additive" }).selectOption("lean_back");
  await expect.poll(picture).not.toBe(plain);
  await dialog.getByLabel("Weight").fill("0");
  await dialog.getByRole("combobox", { name: "Additive" }).selectOption("none");
  await expect.poll(picture).toBe(plain);
});

test("a person's band lies behind a joint angle in a run, and not in a jog", async ({ page }) => {
  const bandPixels = async (gait: string) => {
    await page.evaluate((gait) => window.footwork.load({ version: 1, input: [{ move: [0, 1], gait }] }), gait);
    await step(page, 240);
    await button(page, "Plot joint angles").click();
    return page
      .getByRole("figure", { name: "Left knee" })
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => {
        const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
        let green = 0;
        for (let i = 0; i < pixels.length; i += 4) if (pixels[i + 1] > pixels[i + 2] + 15) green++;
        return green;
      });
  };
  await openWhy(page, 0, "Clips and joint angles");
  expect(await bandPixels("run")).toBeGreaterThan(300);
  expect(await bandPixels("jog")).toBeLessThan(30);
});
