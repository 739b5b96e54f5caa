// `npm run soak`: the Rust tests with the long seeded runs at their full counts, then Firefox's and WebKit's digests.
// A filter picks among the Rust tests alone, and `browsers` picks the digests alone.

import { buildWasm, installPackages, nativeToolchain, TESTED } from "./setup.js";
import { main, step } from "./shell.js";

const filters = process.argv.slice(2);

/** @returns {Promise<void>} */
async function rustTests() {
  const command = ["cargo", "test", "--no-fail-fast", ...TESTED, "--", "--include-ignored", ...filters];
  await step("Rust tests at their full counts", command, { ...(await nativeToolchain()), FOOTWORK_SOAK: "1" });
}

/** @returns {Promise<void>} */
async function otherBrowsers() {
  await installPackages();
  await buildWasm();
  await step("Building the command line", ["cargo", "build", "--bin", "footwork"], await nativeToolchain());
  console.log("\nComparing Firefox's and WebKit's digests with the command line's");
  // It imports the packages and the bindings, which a fresh clone has only now.
  await (await import("./digests.js")).compareDigests();
}

await main(async () => {
  const picked = filters.join() === "browsers" ? otherBrowsers : rustTests;
  /** @type {string[]} */
  const failures = [];
  for (const part of filters.length > 0 ? [picked] : [rustTests, otherBrowsers]) {
    await part().catch((error) => failures.push(error.message));
  }
  if (failures.length > 0) throw new Error(failures.join("\n"));
});
