// `npm start [-- --port N]`: builds, serves on loopback, and rebuilds when the Rust or the motion changes.

import { relative } from "node:path";
import { parseArgs } from "node:util";
import { buildWasm, installPackages } from "./setup.js";
import { main, root } from "./shell.js";

/**
 * Vite reloads the page by itself once the bindings are rewritten.
 * @param {import("vite").ViteDevServer} server
 * @returns {void}
 */
function rebuildOnChange(server) {
  let builds = Promise.resolve();
  let waiting = false;
  server.watcher.on("change", (file) => {
    if (waiting || !/^(src|assets|crates)[\\/]/.test(relative(root, file))) return;
    waiting = true;
    builds = builds.then(() => {
      waiting = false;
      return buildWasm().catch((error) => console.error(error.message));
    });
  });
}

await main(async () => {
  const { port } = parseArgs({ options: { port: { type: "string" } } }).values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Error(`--port takes a whole number up to 65535, not "${port}"`);
  }
  await installPackages();
  await buildWasm();
  const { createServer } = await import("vite");
  const server = await createServer({ server: port === undefined ? {} : { port: Number(port), strictPort: true } });
  await server.listen();
  rebuildOnChange(server);
  console.log(`\nFootwork is running at ${server.resolvedUrls?.local[0]}`);
});
