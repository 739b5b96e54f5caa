// `npm run bench`: times rewinding, a ragdoll, the creature, and the pose pipeline against three.js, in Chromium. The last line is JSON.

import { cpus } from "node:os";
import { buildWasm, installPackages } from "./setup.js";
import { main } from "./shell.js";

const REWINDS = [
  { name: "Play", rate: 60, fallEvery: 30, twin: false },
  { name: "Play, with a twin", rate: 60, fallEvery: 30, twin: true },
  { name: "Always falling, with a twin", rate: 60, fallEvery: 2, twin: true },
  { name: "Play at 240 Hz, with a twin", rate: 240, fallEvery: 30, twin: true },
  { name: "Always falling at 240 Hz, with a twin", rate: 240, fallEvery: 2, twin: true },
];

/**
 * @param {object} figures
 * @returns {string}
 */
function brief(figures) {
  return JSON.stringify(figures, (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value));
}

await main(async () => {
  await installPackages();
  await buildWasm({ release: true, bench: true });
  const { visit } = await import("./browser.js");
  const { ours, three, rewinds, ragdoll_ms, creature_ms } = await visit("benches", {}, async (page) => {
    console.log(`\nTiming in Chromium ${page.context().browser()?.version()} on ${cpus()[0]?.model}`);
    const rewinds = [];
    for (const which of REWINDS) {
      rewinds.push(await page.evaluate((each) => window.bench.rewind(each), which));
      console.log(`${which.name}: ${brief(rewinds.at(-1) ?? {})}`);
      // WebAssembly never gives memory back, so each measurement needs a new page.
      await page.reload();
    }
    const ragdoll_ms = await page.evaluate(() => window.bench.ragdoll());
    const creature_ms = await page.evaluate(() => window.bench.creature());
    return { rewinds, ragdoll_ms, creature_ms, ...(await page.evaluate(() => window.bench.time())) };
  });
  const seek_ms = Math.max(...rewinds.map((figures) => figures.seek_worst_ms));
  const recording_mb = Math.max(...rewinds.map((figures) => figures.recording_mb));
  const figures = {
    pose_vs_three: three / ours,
    pose_us: ours,
    three_us: three,
    ragdoll_ms,
    creature_ms,
    seek_ms,
    recording_mb,
  };
  console.log(brief(figures));
});
