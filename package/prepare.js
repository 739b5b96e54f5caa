// npm runs this before it packs the project, also for an install from git, and after each install of our own packages.
// Only a pack needs the site.

import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));

/** Options of the npm that called us, which must not reach the `npm ci` and `npx` of the build. */
const CALLERS_OPTIONS = /^npm_config_(global|location|prefix|local_prefix|dry_run|json|package|call|yes)$/i;

/** @returns {boolean} */
function needsSite() {
  const { npm_command: command = "", npm_config_local_prefix: project = root } = process.env;
  const isOurOwnInstall = realpathSync(project) === root && !["pack", "publish"].includes(command);
  // An unpacked package has its site, and no sources.
  return !isOurOwnInstall && existsSync(join(root, "Cargo.toml"));
}

if (needsSite()) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !CALLERS_OPTIONS.test(name)));
  // Scripts read what `npm pack` prints, so the build's progress goes to standard error.
  const build = spawnSync(process.execPath, [join(root, "scripts", "build.js")], { env, stdio: ["ignore", 2, 2] });
  process.exitCode = build.status ?? 1;
}
