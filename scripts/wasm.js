// `npm run wasm`: the set-up and the edit loop's build, without a server.

import { buildWasm, installPackages } from "./setup.js";
import { main } from "./shell.js";

await main(async () => {
  await installPackages();
  await buildWasm();
});
