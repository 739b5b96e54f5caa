import { expect } from "@playwright/test";
import { digest, get, open, runNatively, step, test } from "../support.ts";

// Software rendering pays for every pixel of the overlays.
test.use({ viewport: { width: 800, height: 500 } });

test("the tree shows the running task, and a fight rewinds and replays to the native digest", async ({ page }) => {
  await open(page, "#v=1&scene=arena&overlays=navmesh,senses,behaviour&paused=0");
  const running = page.getByRole("list", { name: "The enemy's behaviour tree" }).locator('[aria-current="true"]');
  await step(page, 60);
  await expect(running).toHaveText(/Patrol/);
  await step(page, 210);
  await expect(running).toHaveText(/Charge/);
  expect(await get(page, "enemy.speed")).toBeGreaterThan(5);

  const verbs = ["attack", "long_attack", "attack", "kick", "dodge"];
  const input = Array.from({ length: 40 }, (_, index) => ({
    at: 0.5 * index,
    do: verbs[index % verbs.length],
    move: [(index % 3) - 1, index % 2],
  }));
  const params = { "enemy.count": 2, "combat.infinite_health": true };
  const scenario = { version: 1, scene: "arena", seed: 5, seconds: 20, params, input };
  await page.evaluate((value) => window.footwork.load(value), scenario);
  await step(page, 1200);
  const [end, link] = [await digest(page), await page.evaluate(() => window.footwork.link())];
  const native = runNatively(link);
  expect(native.digest).toBe(end);
  expect(native.events.filter(({ kind }) => kind === "hit").length).toBeGreaterThan(3);

  await page.evaluate(() => window.footwork.seek(400));
  await step(page, 800);
  expect(await digest(page)).toBe(end);
});
