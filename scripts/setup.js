// Finds or installs what a fresh clone lacks, and compiles the Rust core for the browser.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { output, root, step } from "./shell.js";

/** @typedef {import("./shell.js").Settings} Toolchain The environment that selects a cargo and its target folder. */

export const WASM = "wasm32-unknown-unknown";
export const TESTED = ["footwork", "footwork-anim", "footwork-figures", "footwork-files"].flatMap((name) => [
  "--package",
  name,
]);
const VERSION = "1.96.0";

const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "footwork", `rust-${VERSION}`);

/** A compiler's command is split at its spaces, which a path may have, so the script is named in a variable. */
const C_TOOLS = {
  FOOTWORK_CLANG: new URL("clang.js", import.meta.url).href,
  CC_wasm32_unknown_unknown: "node -e import(process.env.FOOTWORK_CLANG) -- clang",
  AR_wasm32_unknown_unknown: "node -e import(process.env.FOOTWORK_CLANG) -- ar",
};

/**
 * Most of the core runs seldom, so only its smallest functions and those marked `#[inline]` are copied into their
 * callers. Strength reduction in loops would keep offsets out of WebAssembly's loads, which costs size and gains no speed.
 * Cargo has no such settings for a profile.
 */
const SITE = [
  ...["--profile", "site", "--config"],
  `target.${WASM}.rustflags=['-Cllvm-args=-inlinedefault-threshold=50','-Cllvm-args=-unroll-runtime=false','-Cllvm-args=-disable-lsr']`,
];

/** @type {Toolchain} */
const system = { CARGO_TARGET_DIR: join(root, "target") };

/**
 * Two compilers that shared a target folder would keep rebuilding each other's work.
 * @type {Toolchain}
 */
const cached = {
  PATH: [join(cacheFolder, "bin"), join(cacheFolder, "Library", "bin"), process.env.PATH].join(delimiter),
  CARGO_TARGET_DIR: join(root, "target", `rust-${VERSION}`),
};

/**
 * Installs the npm packages, unless they were installed from this same lock file.
 * @returns {Promise<void>}
 */
export async function installPackages() {
  const lock = readFileSync(join(root, "package-lock.json"), "utf8");
  const installed = join(root, "node_modules", ".installed-lock");
  if (existsSync(installed) && readFileSync(installed, "utf8") === lock) return;
  await step("Installing npm packages", ["npm", "ci", "--include=dev"]);
  writeFileSync(installed, lock);
}

/**
 * @param {Toolchain} toolchain
 * @returns {boolean}
 */
function hasWasm(toolchain) {
  const libraries = output(["rustc", "--print", "target-libdir", "--target", WASM], toolchain);
  return libraries !== undefined && existsSync(libraries);
}

/**
 * The first that serves: the cargo on PATH, an earlier install of ours, rustup, micromamba.
 * @returns {Promise<Toolchain>}
 */
export async function wasmToolchain() {
  const found = [system, cached].find(hasWasm);
  if (found) return found;
  const packages = [`rust=${VERSION}`, `rust-std-${WASM}=${VERSION}`];
  const installers = [
    { program: "rustup", args: ["target", "add", WASM], gives: system },
    {
      program: "micromamba",
      args: ["create", "-y", "-p", cacheFolder, "-c", "conda-forge", ...packages],
      gives: cached,
    },
  ];
  for (const { program, args, gives } of installers) {
    if (output([program, "--version"]) === undefined) continue;
    await step(`Installing Rust's WebAssembly target with ${program}`, [program, ...args]).catch((error) =>
      console.log(error.message),
    );
    if (hasWasm(gives)) return gives;
  }
  throw new Error(
    `Footwork needs Rust 1.95 or newer with the ${WASM} target.\n` +
      "Install rustup (https://rustup.rs) or micromamba, then run this command again.",
  );
}

/**
 * The cargo on PATH if there is one, so that these scripts share their builds with plain `cargo` commands.
 * @returns {Promise<Toolchain>}
 */
export async function nativeToolchain() {
  if (output(["cargo", "--version"]) !== undefined) return system;
  return { ...(await wasmToolchain()), ...system };
}

/**
 * Compiles the core and the file worker, and writes their bindings to www/pkg.
 * @param {{ release?: boolean, bench?: boolean, settings?: Toolchain }} [options]
 * @returns {Promise<void>}
 */
export async function buildWasm({ release = false, bench = false, settings = {} } = {}) {
  const toolchain = await wasmToolchain();
  const flags = [...(release ? SITE : []), ...(bench ? ["--features", "footwork/bench"] : [])];
  await step(
    `Compiling the ${bench ? "benchmark" : "core"} to WebAssembly (the first time takes a few minutes)`,
    ["cargo", "build", "--lib", "--package", "footwork", "--package", "footwork-worker", "--target", WASM, ...flags],
    { ...toolchain, ...C_TOOLS, ...settings },
  );
  const built = join(`${toolchain.CARGO_TARGET_DIR}`, WASM, release ? "site" : "debug");
  for (const module of ["footwork.wasm", "footwork_worker.wasm"]) {
    await step(
      `Generating the JavaScript bindings of ${module}`,
      ["cargo", "run", "--package", "xtask", "--example", "bindings", "--", join(built, module), "www/pkg"],
      { ...(await nativeToolchain()), ...settings },
    );
  }
}
