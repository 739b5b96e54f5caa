import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { button, digest, get, holdFrames, load, playFor, runNatively, step, test, withoutWebGl } from "../support.ts";

const SHIELDED = { scene: "dummy", params: { "dummy.shield": true } };
/** With no soft lock the camera is at rest, so a place in the picture stays the same place in the world. */
const STILL = { ...SHIELDED, params: { ...SHIELDED.params, "combat.lock_range": 0 } };

type Point = { x: number; y: number };
type Drag = (from: Point, to: Point) => Promise<void>;

const link = (page: Page) => page.evaluate(() => window.footwork.link());
const begin = (page: Page, scenario: object) =>
  page.evaluate((value) => window.footwork.load({ version: 1, ...value }), scenario);
const counts = (page: Page) => Promise.all([get(page, "items.carried"), get(page, "items.lying")]);
const slot = (page: Page, number: number) => page.getByRole("button", { name: `Slot ${number}:` });
const meter = (page: Page, name: string) => page.getByRole("meter", { name, exact: true });

async function within(locator: Locator, across = 0.5, down = 0.5): Promise<Point> {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + across * width, y: y + down * height };
}

/** Drags the health potion from its slot to the ground, finds it where it was dropped, and drags it to another slot. */
async function roundTrip(page: Page, drag: Drag): Promise<void> {
  await step(page, 1);
  await playFor(page, 0.1);
  const ground = await within(page.locator(".viewer"), 0.38, 0.72);
  await drag(await within(slot(page, 1)), ground);
  await expect(slot(page, 1)).toHaveAccessibleName("Slot 1: empty");
  expect(await counts(page)).toEqual([1, 4]);

  await playFor(page, 0.1);
  const lying = await within(button(page, "Pick up health potion").first());
  expect(Math.hypot(lying.x - ground.x, lying.y - ground.y)).toBeLessThan(6);
  await drag(lying, await within(slot(page, 4)));
  await expect(slot(page, 4)).toHaveAccessibleName("Slot 4: drink health potion");
  expect(await counts(page)).toEqual([2, 3]);
  expect(runNatively(await link(page)).digest).toBe(await digest(page));
}

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().include(".viewer").analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`))).toEqual([]);
}

test("a potion goes to the world and back by mouse and by keys, and a click on the picture attacks", async ({
  page,
}) => {
  await holdFrames(page);
  await load(page, STILL);
  const drag: Drag = async (from, to) => {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 2 });
    await page.mouse.up();
  };
  await roundTrip(page, drag);
  await drag(await within(slot(page, 4)), await within(page.locator(".plot").first()));
  expect(await counts(page), "a drop outside the picture does nothing").toEqual([2, 3]);

  await slot(page, 4).press("Delete");
  expect(await counts(page)).toEqual([1, 4]);
  await playFor(page, 0.1);
  await button(page, "Pick up health potion").first().press("Enter");
  await expect(slot(page, 1)).toBeFocused();
  await page.evaluate(() => window.footwork.seek(2));
  await expect(slot(page, 1), "rewinding puts it back on the ground").toHaveAccessibleName("Slot 1: empty");

  await page.keyboard.press("Digit3");
  await step(page, 70);
  await page.locator("canvas").first().click();
  await step(page, 40);
  expect(await get(page, "pieces_lost")).toBeGreaterThan(0);
  await page.keyboard.press("Digit5");
  await expectAccessible(page);
});

test("keys and a gamepad fight, the HUD follows, debris replays natively, and a fight ends in defeat or victory", async ({
  page,
}) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await page.addInitScript(() => {
    window.pad = { mapping: "standard", axes: [], buttons: [] };
    navigator.getGamepads = () => [window.pad];
  });
  const tap = async (index: number) => {
    for (const pressed of [true, false]) {
      await page.evaluate((buttons) => Object.assign(window.pad, { buttons }), { [index]: { pressed } });
      await playFor(page, 0.1);
    }
  };
  const press = async (key: string, ticks: number) => {
    await page.keyboard.press(key);
    await step(page, ticks);
    return get(page, "state");
  };
  await load(page);
  await expect(meter(page, "Health")).toHaveCount(0);
  await begin(page, SHIELDED);

  await press("Digit1", 70);
  expect(await press("KeyX", 30)).toBe("attack");
  await expect(page.getByRole("img", { name: "Combo: first swing" })).toBeVisible();
  await step(page, 60);
  expect(await press("KeyE", 40)).toBe("kick");
  await expect(meter(page, "Shield")).toHaveAttribute("aria-valuenow", "0");
  await step(page, 60);
  expect(await get(page, "shield.debris")).toBe(12);
  expect(runNatively(await link(page)).digest).toBe(await digest(page));

  expect(await press("KeyQ", 10)).toBe("dodge");
  expect(Number(await meter(page, "Stamina").getAttribute("aria-valuenow"))).toBeLessThan(95);
  await press("KeyV", 60);
  await expect(meter(page, "Stamina")).toHaveAttribute("aria-valuenow", "100");
  await press("Shift+KeyX", 10);
  expect(await get(page, "attack.shift")).toBeGreaterThan(0.2);
  await step(page, 90);
  await expect(meter(page, "Dummy")).toHaveAttribute("aria-valuenow", "80");
  await press("Digit2", 70);
  expect(await get(page, "sword.in_hand")).toBe(0);

  await tap(11);
  await step(page, 70);
  for (const [index, state] of [
    [2, "attack"],
    [3, "kick"],
    [1, "dodge"],
  ] as const) {
    await tap(index);
    await step(page, 5);
    expect(await get(page, "state")).toBe(state);
    await step(page, 80);
  }

  for (const key of ["Digit5", "Digit7", "Digit8"]) await page.keyboard.press(key);
  await page.getByRole("group", { name: "Cheats" }).getByLabel("Infinite stamina").uncheck();
  expect([await get(page, "combat.infinite_health"), await get(page, "combat.infinite_stamina")]).toEqual([
    true,
    false,
  ]);

  await begin(page, { scene: "arena", params: { "combat.damage": 30 } });
  const fallTo = (health: number, signal = "health.player") =>
    page.evaluate(
      ([least, id]) => {
        const { step, get } = window.footwork;
        do step(30);
        while (Number(get(id)) > least && Number(get("time")) < 90);
        return get(id);
      },
      [health, signal] as const,
    );
  const hurt = Number(await fallTo(50));
  await slot(page, 1).click();
  await expect(meter(page, "Health")).toHaveAttribute("aria-valuenow", `${hurt + 50}`);
  await fallTo(0);
  await expect(page.getByText("Defeated")).toBeVisible();
  await button(page, "Fight again").click();
  await expect(meter(page, "Health")).toHaveAttribute("aria-valuenow", "100");
  await expect(slot(page, 1)).toHaveAccessibleName("Slot 1: drink health potion");

  const params = { "enemy.waves": 1, "combat.damage": 100, "combat.infinite_health": true, "shield.hits": 1 };
  await begin(page, {
    scene: "arena",
    params,
    input: Array.from({ length: 150 }, (_, index) => ({ at: index * 0.6, do: "attack" })),
  });
  await fallTo(0, "health.foe");
  await expect(page.getByText("Victory")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" });

  test("a potion goes to the world and back by touch, and the thumbs' buttons fight", async ({ page }) => {
    await holdFrames(page);
    await load(page, STILL);
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await roundTrip(page, async (from, to) => {
      await touch("touchStart", from);
      await touch("touchMove", to);
      await touch("touchEnd");
    });
    const [slots, stick] = await Promise.all([".slots", ".stick"].map((part) => page.locator(part).boundingBox()));
    expect(slots.y + slots.height).toBeLessThanOrEqual(stick.y);

    await button(page, "Sword").tap();
    await step(page, 70);
    for (const name of ["Attack", "Kick", "Dodge"]) {
      await button(page, name).tap();
      await step(page, 5);
      expect(await get(page, "state")).toBe(name.toLowerCase());
      await step(page, 80);
    }
    await expectAccessible(page);
  });
});
