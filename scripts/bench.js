// `npm run bench`: times ticks, rewinding, imports and the pose pipeline against three.js and Babylon.js, in Chromium.
// The last line is JSON.

import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { buildWasm, installPackages } from "./setup.js";
import { main } from "./shell.js";

const REWINDS = [
  { name: "Play", rate: 60, fallEvery: 30, twin: false },
  { name: "Play, with a twin", rate: 60, fallEvery: 30, twin: true },
  { name: "The arena, with a twin", rate: 60, fallEvery: 30, twin: true, scene: "arena" },
  { name: "Always falling, with a twin", rate: 60, fallEvery: 2, twin: true },
  { name: "Play at 240 Hz, with a twin", rate: 240, fallEvery: 30, twin: true },
  { name: "Always falling at 240 Hz, with a twin", rate: 240, fallEvery: 2, twin: true },
];

/** @type {import("../benches/import.ts").ImportCase[]} */
const IMPORTS = [10, 100].flatMap((megabytes) => [
  { format: "bvh", megabytes },
  { format: "glb", megabytes },
  { format: "fbx", megabytes },
]);

/** A player who draws the sword, closes in and keeps attacking. */
const FIGHT = Array.from({ length: 80 }, (_, turn) => ({
  at: turn * 0.75,
  move: turn % 8 < 3 ? [Math.sin(turn / 8), 1] : [0, 0],
  do: turn === 0 ? "equip" : ["attack", "attack", "kick", "attack", "dodge"][turn % 5],
}));

/** @type {(count: number) => import("../benches/ticks.ts").Run} */
const crowdOf = (count) => ({
  scenario: { scene: "crowd", params: { "crowd.count": count } },
  skipped: 120,
  ticks: 360,
});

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
  const figures = await visit("benches", {}, async (page) => {
    console.log(`\nTiming in Chromium ${page.context().browser()?.version()} on ${cpus()[0]?.model}`);
    const rewinds = [];
    for (const which of REWINDS) {
      rewinds.push(await page.evaluate((each) => window.bench.rewind(each), which));
      console.log(`${which.name}: ${brief(rewinds.at(-1) ?? {})}`);
      // WebAssembly never gives memory back, so each measurement needs a new page.
      await page.reload();
    }
    const imports = [];
    for (const which of IMPORTS) {
      imports.push(await page.evaluate((each) => window.bench.import(each), which));
      console.log(`${which.megabytes} MB of ${which.format}: ${brief(imports.at(-1) ?? {})}`);
      await page.reload();
    }
    /** @type {(run: import("../benches/ticks.ts").Run) => Promise<number>} */
    const tick = (run) => page.evaluate((each) => window.bench.ticks(each), run);
    const [hundred, thousand] = [await tick(crowdOf(100)), await tick(crowdOf(1000))];
    const edits = await page.evaluate(() => window.bench.edits());
    console.log(`An edit, in milliseconds: ${brief(edits)}`);
    /** @type {(count: number) => Promise<number>} */
    const grade = async (count) => {
      const { seconds, assignment, list } = await page.evaluate((each) => window.bench.grading(each), count);
      writeFileSync("target/grading.json", assignment);
      writeFileSync(`target/grading-${count}.txt`, list);
      return seconds;
    };
    /** @type {(frames: number) => Promise<{ pruned: number, plain: number }>} */
    const search = (frames) => page.evaluate((each) => window.bench.search(each), frames);
    const [searches, larger] = [await search(50_000), await search(500_000)];
    console.log(`A search of 500,000 frames, in microseconds: ${brief(larger)}`);
    const { ours, theirs: three } = await page.evaluate(() => window.bench.time("three"));
    /** @type {(count: number) => Promise<number>} */
    const fullTick = (count) => tick({ ...crowdOf(count), ticks: 180, isFull: true });
    const [few, many] = [await fullTick(200), await fullTick(2000)];
    const babylon = await page.evaluate(() => window.bench.time("babylon"));
    await page.reload();
    return {
      pose_vs_three: three / ours,
      pose_us: ours,
      three_us: three,
      pose_vs_babylon: babylon.theirs / babylon.ours,
      babylon_us: babylon.theirs,
      // Milliseconds for a thousand are microseconds for one.
      tick_us: thousand,
      thousand_vs_hundred: thousand / hundred,
      full_tick_us: many / 2,
      two_thousand_vs_two_hundred: many / few,
      search_us: searches.pruned,
      plain_search_us: searches.plain,
      arena_ms: await tick({ scenario: { scene: "arena", input: FIGHT }, skipped: 0, ticks: 3600 }),
      ragdoll_ms: await page.evaluate(() => window.bench.ragdoll()),
      creature_ms: await tick({ scenario: { scene: "creature-course" }, skipped: 0, ticks: 3100 }),
      edit_ms: Math.max(...Object.values(edits)),
      grade_60_s: await grade(60),
      grade_600_s: await grade(600),
      import_ms: Math.max(...imports.slice(0, 3).map((figures) => figures.ms)),
      seek_ms: Math.max(...rewinds.map((figures) => figures.seek_worst_ms)),
      held_ms: Math.max(...rewinds.map((figures) => figures.held_ms)),
      recording_mb: Math.max(...rewinds.map((figures) => figures.recording_mb)),
    };
  });
  const { firstLoad } = await import("./first-load.js");
  const { pageHolds } = await import("./holds.js");
  const holds = await pageHolds();
  console.log(`The page's longest task in each part of a job, in milliseconds: ${brief(holds)}`);
  const held_ms = Math.max(
    figures.held_ms,
    holds.twin ?? 0,
    holds.slider ?? 0,
    holds.live_slider ?? 0,
    holds.matching ?? 0,
  );
  console.log(brief({ ...figures, held_ms, ...(await firstLoad()) }));
});
