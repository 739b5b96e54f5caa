import { expect } from "@playwright/test";
import { open, runNatively, test } from "./support";

// A ragdoll is built from whatever pose the shove catches, and only some poses would show a platform's rounding.
test("shoves at many points of a stride give the native digest", async ({ page }) => {
  await open(page, "#v=1&paused=0");
  for (let index = 0; index < 30; index++) {
    const input = [
      { at: 0, look: 50 + 7 * index, move: [0, 1], gait: "run" },
      { at: 0.5 + 0.02 * index, do: "shove", joint: "head", impulse: [50, 0, index] },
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
