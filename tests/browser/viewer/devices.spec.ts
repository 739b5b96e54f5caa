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
  step,
  test,
  withoutWebGl,
} from "../support.ts";

const link = (page) => page.evaluate(() => window.footwork.link());

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("the viewer, a plot and the stick are in sight together, and two thumbs work at once", async ({ page }) => {
    await holdFrames(page);
    await load(page);
    for (const part of [".viewer", ".plot", ".stick", ".touch .buttons", ".touch .large"]) {
      const { x, y, width, height } = await page.locator(part).first().boundingBox();
      expect([x >= 0, y >= 0, x + width <= 360, y + height <= 640], part).toEqual([true, true, true, true]);
    }
    const middle = async (locator, id) => {
      const { x, y, width, height } = await locator.boundingBox();
      return { x: x + width / 2, y: y + height / 2, id };
    };
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const thumb = await middle(page.locator(".stick"), 0);
    await button(page, "Gait: jog").tap();
    await touch("touchStart", thumb);
    thumb.y -= 60;
    await touch("touchMove", thumb);
    await expect(page.locator(".stick span")).toHaveAttribute("style", /top: 18%/);
    await step(page, 90);
    expect(await get(page, "speed")).toBeCloseTo(Number(await get(page, "gait.run_speed")), 1);
    await touch("touchStart", thumb, await middle(button(page, "Jump"), 1));
    await step(page, 15);
    expect(await get(page, "jump.in_air")).toBe(1);
    await touch("touchEnd");
    await step(page, 180);
    expect(await get(page, "state")).toBe("idle");

    for (const name of ["Strafe", "Emote: play a gesture"]) await button(page, name).tap();
    await expect(button(page, "Strafe")).toHaveAttribute("aria-pressed", "true");
    await step(page, 30);
    expect(await get(page, "slot.right_arm")).toBe(1);
    await button(page, "Roll").tap();
    await step(page, 10);
    expect(await get(page, "state")).toBe("roll");
  });

  /** The pairs of things over the picture that lie on each other, and those that hang out of it. */
  const clashes = (page) =>
    page.locator(".viewer").evaluate((viewer) => {
      const parts =
        ".chip, .hint, .twin-bar > *, .fighter, .slots, .cost, .tree, .toolbox button, .stick, .touch button";
      const shown = [...viewer.querySelectorAll(parts)].filter((part) => part.checkVisibility());
      const shared = (...pair) => {
        const [a, b] = pair.map((part) => part.getBoundingClientRect());
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        return Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      };
      const lieOn = (a, b) => !a.contains(b) && !(a.closest(".touch") && b.closest(".touch")) && shared(a, b) > 6;
      return shown.flatMap((a, index) => [
        ...(shared(a, viewer) < Math.min(a.clientWidth, a.clientHeight) - 1 ? [`${a.className} hangs out`] : []),
        ...shown.slice(index + 1).flatMap((b) => (lieOn(a, b) ? [`${a.className} and ${b.className}`] : [])),
      ]);
    });

  for (const [held, width, height] of [
    ["upright", 360, 640],
    ["on its side", 740, 360],
  ]) {
    test(`held ${held}, nothing over the picture covers another, and it stays in sight`, async ({ page }) => {
      await Promise.all([holdFrames(page), page.setViewportSize({ width, height })]);
      for (const scene of ["flat", "arena", "crowd"]) {
        await load(page, { scene, params: { "crowd.count": 2 } });
        await step(page, 200);
        for (const mode of ["Build", "Teach", "Sandbox"]) {
          await button(page, mode).tap();
          await expect.poll(() => clashes(page), { message: `${scene} in ${mode}` }).toEqual([]);
        }
      }
      await page.getByRole("slider", { name: "Lean gain" }).scrollIntoViewIfNeeded();
      await expect(page.locator(".viewer")).toBeInViewport({ ratio: 0.99 });
    });
  }
});

test("a gamepad does what the keys do, and a trembling thumb keeps the link short", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await page.addInitScript(() => {
    window.pad = { mapping: "standard", axes: [0.1, -0.1, 0.1, 0], buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
  });
  const hold = async (axes, ...pressed) => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
    await page.evaluate((state) => Object.assign(window.pad, state), { axes, buttons });
    await playFor(page, 0.2);
  };
  await open(page);
  await playFor(page, 0.2);
  await expect(page.getByTestId("driver")).toHaveText("Demonstration");
  await hold([0, -1, 0, 0], 5);
  await playFor(page, 2);
  expect(await get(page, "speed")).toBeCloseTo(Number(await get(page, "gait.run_speed")), 1);
  await hold([0, -1, 0, 0], 0);
  await hold([0, -1, 1, 0], 0);
  expect(await get(page, "jump.in_air")).toBe(1);
  await hold([0, -1, 0, 0]);
  await playFor(page, 2);
  expect(await get(page, "yaw.capsule")).toBeCloseTo(30, 0);
  await hold([1, 0, 0, 0], 6, 11);
  await playFor(page, 1);
  expect(await get(page, "yaw.capsule")).toBeCloseTo(30, 0);
  expect(await get(page, "slot.right_arm")).toBe(1);
  await hold([1, 0, 0, 0], 10);
  expect(await get(page, "state")).toBe("roll");
  await hold([0, 0, 0, 0], 9);
  const tick = Number(await get(page, "tick"));
  await hold([0, 0, 0, 0], 15);
  expect(await get(page, "tick")).toBe(tick + 1);

  await page.evaluate(() => {
    for (let tick = 0; tick < 1800; tick++) {
      const [angle, tremble] = [3 * Math.sin(tick / 70), 0.02 * Math.sin(tick * tick)];
      window.pad.axes = [Math.sin(angle) * 0.8 + tremble, Math.cos(angle) * 0.8 - tremble, tremble, 0];
      dispatchEvent(new Event("frame"));
      window.footwork.step(1);
    }
  });
  expect((await link(page)).length).toBeLessThan(1500);
  expect(runNatively(await link(page)).digest).toBe(await digest(page));
});

test("keys turn the camera, forward follows it, and the link holds it", async ({ page }) => {
  await withoutWebGl(page);
  await load(page);
  for (const key of ["KeyL", "KeyL", "KeyL", "KeyJ", "KeyI", "Minus"]) await page.keyboard.press(key);
  await page.keyboard.down("KeyW");
  await step(page, 60);
  expect(await get(page, "yaw.capsule")).toBeCloseTo(10, 0);
  expect(await link(page)).toContain("camera=10.0,20.0,5.72");
});

test("with reduced motion nothing moves until asked", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page), page.emulateMedia({ reducedMotion: "reduce" })]);
  await open(page);
  await playFor(page, 1);
  expect(await get(page, "tick")).toBe(1);
  await page.keyboard.down("KeyW");
  await playFor(page, 1);
  expect(await get(page, "speed")).toBeGreaterThan(1);
});
