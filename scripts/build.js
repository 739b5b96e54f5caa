// `npm run build`: the static site, in dist/.

import { buildWasm, installPackages } from "./setup.js";
import { main, step } from "./shell.js";

await main(async () => {
  await installPackages();
  await buildWasm({ release: true });
  await step("Writing the site to dist/", ["npx", "vite", "build"]);
});
