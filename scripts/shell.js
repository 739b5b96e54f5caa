// Runs programs from the project's root and reports progress. Like all of the set-up, it needs no npm package.

import { spawn, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @typedef {Record<string, string>} Settings Environment variables to add to our own. */

/**
 * Runs a program on this terminal, and throws unless it succeeds.
 * @param {string[]} command
 * @param {Settings} [settings]
 * @returns {Promise<void>}
 */
export function run([program = "", ...args], settings = {}) {
  // On Windows, npm and npx are batch files, which only a shell can start.
  const shell = process.platform === "win32" && ["npm", "npx"].includes(program);
  return new Promise((resolve, reject) => {
    spawn(program, args, { cwd: root, env: { ...process.env, ...settings }, stdio: "inherit", shell })
      .on("error", (error) => reject(new Error(`Could not start ${program}: ${error.message}`)))
      .on("exit", (status) => (status === 0 ? resolve() : reject(new Error(`Failed: ${program} ${args.join(" ")}`))));
  });
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string[]} command
 * @param {Settings} [settings]
 * @returns {string | undefined}
 */
export function output([program = "", ...args], settings = {}) {
  const result = spawnSync(program, args, { cwd: root, env: { ...process.env, ...settings }, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * Announces a step, then runs it.
 * @param {string} title
 * @param {string[]} command
 * @param {Settings} [settings]
 * @returns {Promise<void>}
 */
export function step(title, command, settings) {
  console.log(`\n[${process.uptime().toFixed(0)} s] ${title}`);
  return run(command, settings);
}

/**
 * Runs a script's body, and reports a failure as its message alone.
 * @param {() => Promise<void>} body
 * @returns {Promise<void>}
 */
export async function main(body) {
  process.chdir(root);
  try {
    await body();
  } catch (error) {
    console.error(`\n${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
