import { expect, type Page } from "@playwright/test";
import { button, digest, get, holdFrames, load, runNatively, step, test } from "../support";

const scene = "creature-course";

/** A point of the picture, as shares of its width and height. */
async function spot(page: Page, across: number, down: number): Promise<[number, number]> {
  const { x, y, width, height } = await page.locator(".viewer canvas").boundingBox();
  return [x + across * width, y + down * height];
}

test("the creature obeys the mouse and the keyboard, and its link and a rewind give the native digest", async ({
  page,
}) => {
  await holdFrames(page);
  await load(page, { scene });
  const place = async () => [await get(page, "position.x"), await get(page, "position.z")] as number[];
  const verbs = async () => (await page.evaluate(() => window.footwork.link())).length;

  await page.mouse.move(...(await spot(page, 0.5, 0.48)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, 0.5, 0.8)));
  await step(page, 60);
  await expect(page.getByTestId("state")).toHaveText("Dragged");
  await page.mouse.up();
  const [draggedX] = await place();
  expect(draggedX).toBeGreaterThan(0.5);

  await page.mouse.click(...(await spot(page, 0.3, 0.85)));
  await step(page, 240);
  await expect(page.getByTestId("state")).toHaveText("Resting");
  expect((await place())[0]).toBeGreaterThan(draggedX + 0.2);

  const before = await verbs();
  await button(page, "Box 2").focus();
  await page.keyboard.press("ArrowDown");
  expect(await verbs()).toBeGreaterThan(before);
  await button(page, "Walk the course").press("Enter");
  await step(page, 600);
  expect(await get(page, "course.done")).toBeGreaterThan(0);
  await expect(page.locator(".gait-diagram path")).toHaveCount(6);
  expect(await page.locator(".gait-diagram path").first().getAttribute("d")).toMatch(/(M[\d. ]+H[\d.]+){3}/);

  const played = await digest(page);
  expect(runNatively(await page.evaluate(() => window.footwork.link())).digest).toBe(played);
  await page.evaluate(() => [30, 900].map((tick) => window.footwork.seek(tick)));
  expect(await digest(page)).toBe(played);
});

test("a low tunnel stops the creature with a reason, and each overlay changes the picture", async ({ page }) => {
  await holdFrames(page);
  await load(page, { scene, params: { "course.start": 3, "course.tunnel": 0.35 } });
  await step(page, 120);
  await expect(page.getByTestId("halt")).toContainText("0.35 m high");

  const pictures = new Set<string>();
  for (const overlay of ["", "traces", "rest", "predicted", "rejected", "support"]) {
    const picture = await page.evaluate(async (link) => {
      await window.footwork.load(link);
      await window.footwork.seek(28);
      dispatchEvent(new Event("frame"));
      return document.querySelector<HTMLCanvasElement>(".viewer canvas").toDataURL();
    }, `#v=1&scene=${scene}&overlays=${overlay}`);
    pictures.add(picture);
  }
  expect(pictures.size).toBe(6);
});
