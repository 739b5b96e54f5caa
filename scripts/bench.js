// `npm run bench`: times the pose pipeline against three.js in one Chromium page. The last line is JSON.

import { cpus } from "node:os";
import { buildWasm, installPackages } from "./setup.js";
import { main } from "./shell.js";

await main(async () => {
  await installPackages();
  await buildWasm({ release: true, bench: true });
  const { visit } = await import("./browser.js");
  const { ours, three } = await visit("benches", {}, async (page) => {
    console.log(`\nTiming in Chromium ${page.context().browser()?.version()} on ${cpus()[0]?.model}`);
    return page.evaluate(() => window.bench.time());
  });
  const figures = { pose_vs_three: three / ours, pose_us: ours, three_us: three };
  console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Number(value.toFixed(2)) : value)));
});
