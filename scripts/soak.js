// `npm run soak`: the Rust tests, with the long seeded runs at their full counts.

import { nativeToolchain, TESTED } from "./setup.js";
import { main, step } from "./shell.js";

await main(async () => {
  const command = ["cargo", "test", "--no-fail-fast", ...TESTED, "--", "--include-ignored", ...process.argv.slice(2)];
  await step("Rust tests at their full counts", command, { ...(await nativeToolchain()), FOOTWORK_SOAK: "1" });
});
