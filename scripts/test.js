// `npm test`: every check, the quickest first.

import { buildWasm, installPackages, nativeToolchain, WASM, wasmToolchain } from "./setup.js";
import { main, step } from "./shell.js";

await main(async () => {
  await installPackages();
  const wasm = await wasmToolchain();
  const native = await nativeToolchain();
  const strictly = ["--all-features", "--", "-D", "warnings"];

  await step("Rust formatting", ["cargo", "fmt", "--all", "--check"], native);
  await step("Biome", ["npx", "biome", "check", "--error-on-warnings"]);
  await step("Clippy, native", ["cargo", "clippy", "--workspace", "--all-targets", ...strictly], native);
  await step("Clippy, WebAssembly", ["cargo", "clippy", "--lib", "--target", WASM, ...strictly], wasm);
  // The benchmark's module holds all that the page's does, so one build serves both.
  await buildWasm({ bench: true });
  await step("TypeScript", ["npx", "tsc"]);
  // This also builds the command line, which the browser is compared with.
  await step("Rust tests", ["cargo", "test"], native);
  await step("Browser tests", ["npx", "playwright", "test"]);
  console.log(`\nEvery check passed in ${process.uptime().toFixed(0)} s.`);
});
