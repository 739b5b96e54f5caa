import { expect, test } from "@playwright/test";
import { serve } from "../../../scripts/browser.js";

test("the benchmark's two sides give the same poses", async ({ page }) => {
  const server = await serve("benches");
  try {
    await page.goto(server.url);
    // The characters start all along the clips, so these frames cover every key and the loop's seam.
    const { origin, axis, moved } = await page.evaluate(() => window.bench.compare(20));
    expect(moved).toBeGreaterThan(0.1);
    expect(origin).toBeLessThan(0.001);
    expect(axis).toBeLessThan(0.002);
  } finally {
    await server.close();
  }
});
