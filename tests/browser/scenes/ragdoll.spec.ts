import { expect, type Page } from "@playwright/test";
import { button, digest, get, holdFrames, load, open, runNatively, step, test } from "../support";

// A ragdoll is built from whatever pose the shove catches, and only some poses would show a platform's rounding.
test("shoves at many points of a stride give the native digest", async ({ page }) => {
  await open(page, "#v=1&paused=0");
  for (let index = 0; index < 24; index += 2) {
    const input = [
      { at: 0, look: 50 + 7 * index, move: [0, 1], gait: "run" },
      { at: 0.5 + 0.02 * index, do: "shove", joint: "head", impulse: [50 + 4 * index, 0, index] },
      { at: 0.8, do: "throw", from: [3, 1, 2 - 0.2 * index], velocity: [-2, 1, 0], mass: 3 + index },
      { at: 1.2 + 0.03 * index, do: "shove", impulse: [300 - 20 * index, 50, 200] },
    ];
    const scenario = { version: 1, scene: "playground", seconds: 5, input };
    const native = runNatively(scenario);
    const inBrowser = await page.evaluate(
      async ([value, ticks]) => {
        await window.footwork.load(value);
        await window.footwork.step(ticks);
        return window.footwork.digest();
      },
      [scenario, native.ticks] as const,
    );
    expect(inBrowser, `scenario ${index}`).toBe(native.digest);
  }
});

/** A point of the picture, as shares of its width and height. */
async function spot(page: Page, across: number, down: number): Promise<[number, number]> {
  const { x, y, width, height } = await page.locator(".viewer canvas").boundingBox();
  return [x + across * width, y + down * height];
}

test("a ball and a grab by mouse replay from the link with the native digest, and after a rewind", async ({ page }) => {
  await holdFrames(page);
  await load(page);
  await button(page, "Ball tool").click();
  await page.getByLabel("Impulse", { exact: true }).selectOption("110");
  await page.mouse.click(...(await spot(page, 0.5, 0.38)));
  await step(page, 22);
  expect(await get(page, "physics.stumble")).toBeGreaterThan(0.2);
  await step(page, 100);

  await button(page, "Grab tool").click();
  await page.mouse.move(...(await spot(page, 0.5, 0.4)));
  await page.mouse.down();
  for (const down of [0.3, 0.15, 0.02]) {
    await page.mouse.move(...(await spot(page, 0.52, down)));
    await step(page, 20);
  }
  expect(await get(page, "state")).toBe("ragdoll");
  expect(await get(page, "position.y")).toBeGreaterThan(0.2);
  await page.mouse.up();
  await step(page, 60);
  expect(await get(page, "position.y")).toBeLessThan(0.05);

  const [played, tick] = [await digest(page), await get(page, "tick")];
  expect(runNatively(await page.evaluate(() => window.footwork.link())).digest).toBe(played);
  await page.evaluate((last) => [30, last].map((each) => window.footwork.seek(each)), tick);
  expect(await digest(page)).toBe(played);
});

test("a restart lets go of what Grab holds", async ({ page }) => {
  await holdFrames(page);
  await load(page);
  await button(page, "Grab tool").click();
  await button(page, "Hold").click();
  await step(page, 5);
  await expect(button(page, "Let go")).toBeVisible();
  await button(page, "Restart").click();
  await expect(button(page, "Hold")).toBeVisible();
});

test("the keyboard alone can throw, and lead the character by the hand", async ({ page }) => {
  await holdFrames(page);
  await load(page);
  await button(page, "Grab tool").press("Enter");
  await button(page, "Hold").press("Enter");
  for (let press = 0; press < 8; press++) {
    await page.keyboard.press(press < 2 ? "ArrowUp" : "ArrowRight");
    await step(page, 15);
  }
  await page.keyboard.press("Enter");
  await step(page, 90);
  expect(await get(page, "position.x")).toBeLessThan(-0.3);
  expect([await get(page, "state"), await get(page, "physics.weight")]).toEqual(["idle", 0]);

  await button(page, "Ball tool").press("Enter");
  await button(page, "Throw").press("Enter");
  await step(page, 20);
  expect(await get(page, "physics.weight")).toBeGreaterThan(0.3);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger picks a tool and drags the body, and each overlay changes the picture", async ({ page }) => {
    await holdFrames(page);
    await load(page);
    await button(page, "Tool: shove").tap();
    await button(page, "Grab tool").tap();
    await button(page, "Tool: grab").tap();
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await touch("touchStart", await spot(page, 0.5, 0.4));
    await touch("touchMove", await spot(page, 0.5, 0.95));
    await touch("touchMove", await spot(page, 0.45, 0.98));
    await step(page, 60);
    await touch("touchEnd");
    await step(page, 10);
    expect(await get(page, "state")).toBe("ragdoll");

    const picture = () =>
      page.evaluate(() => {
        dispatchEvent(new Event("frame"));
        return document.querySelector<HTMLCanvasElement>(".viewer canvas").toDataURL();
      });
    // Seeking puts the camera at rest, so that only the overlays can differ.
    const link = await page.evaluate(() => window.footwork.link().replace(/n=\d+&|&end.*/g, ""));
    const pictures = [];
    for (const overlay of ["", "", "bodies", "limits", "contacts", "mass", "target"]) {
      await page.evaluate(
        (text) => [window.footwork.load(text), window.footwork.seek(70)],
        `${link}&overlays=${overlay}`,
      );
      pictures.push(await picture());
    }
    expect(pictures[0] === pictures[1]).toBe(true);
    expect(new Set(pictures).size).toBe(6);
    await button(page, "Overlays").tap();
    await expect(button(page, "Target")).toHaveAttribute("aria-pressed", "true");
  });
});
