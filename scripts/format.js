// `npm run format`: rustfmt, with any flags that follow.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { nativeToolchain } from "./setup.js";
import { main, root, step } from "./shell.js";

await main(async () => {
  // rustfmt does not find the modules that the `kinds!` macro declares.
  const nodes = readdirSync(join(root, "src/nodes")).filter((name) => name.endsWith(".rs"));
  const files = nodes.map((name) => `src/nodes/${name}`);
  await step("rustfmt", ["cargo", "fmt", "--all", ...process.argv.slice(2), "--", ...files], await nativeToolchain());
});
