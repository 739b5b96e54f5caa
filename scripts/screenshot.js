// `npm run screenshot`: retakes the README's picture from the real page, in the middle of a pivot.

import { buildWasm, installPackages } from "./setup.js";
import { main } from "./shell.js";

const FILE = "docs/screenshot.png";

const scenario = {
  version: 1,
  scene: "flat",
  input: [
    { at: 0.5, move: [-1, 0], gait: "run" },
    { at: 2.6, move: [1, 0] },
    { at: 4.2, move: [0.5, 0.87] },
    { at: 5.2, move: [1, 0] },
    { at: 7.17, move: [-1, 0] },
  ],
};
const TICK = 459;

await main(async () => {
  await installPackages();
  await buildWasm();
  const { visit } = await import("./browser.js");
  const screen = { viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 };
  await visit(".", screen, async (page) => {
    await page.evaluate(
      async ({ scenario, tick }) => {
        await window.footwork.ready;
        window.footwork.load(scenario);
        window.footwork.step(tick);
        // The camera comes to rest a frame at a time.
        for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
      },
      { scenario, tick: TICK },
    );
    await page.screenshot({ path: FILE, animations: "disabled" });
  });
  console.log(`\nWrote ${FILE}`);
});
