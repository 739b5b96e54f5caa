// `npm test`: every check, the quickest first.

import { buildWasm, installPackages, nativeToolchain, TESTED } from "./setup.js";
import { main, step } from "./shell.js";

/**
 * Runs Clippy with warnings denied inside each build of our crates. This is what `cargo clippy` does, but that would
 * first go through every dependency again, for each target.
 */
const CLIPPY = { RUSTC_WORKSPACE_WRAPPER: "clippy-driver", CLIPPY_ARGS: "-Dwarnings" };

await main(async () => {
  await installPackages();
  const native = await nativeToolchain();

  await step("Rust formatting", ["node", "scripts/format.js", "--check"], native);
  await step("Biome", ["npx", "biome", "check", "--error-on-warnings"]);
  // The benchmark's module holds all that the page's does, so one build serves both.
  await buildWasm({ bench: true, settings: CLIPPY });
  await step("TypeScript", ["npx", "tsc"]);
  // This also builds the command line, which the browser is compared with.
  await step("Clippy and the Rust tests", ["cargo", "test", "--no-fail-fast", ...TESTED], { ...native, ...CLIPPY });
  await step("Browser tests", ["npx", "playwright", "test"]);
  console.log(`\nEvery check passed in ${process.uptime().toFixed(0)} s.`);
});
