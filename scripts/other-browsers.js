// Finds a Linux system's own Firefox and WebKit, and shows a page in one on a virtual screen.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { output } from "./shell.js";

/**
 * @typedef {object} Browser
 * @property {string} name
 * @property {string | undefined} program
 * @property {string} setting The environment variable that names the program.
 * @property {string} debianPackage
 * @property {(home: string) => string[]} prepare Sets up an empty home folder, and gives the program's options.
 */

/** A new profile would otherwise call its makers, and open their pages over ours. */
const FIREFOX_SETTINGS = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.preonboarding.enabled": false,
  "webgl.force-enabled": true,
};

/** @type {(...names: string[]) => string[]} */
const onPath = (...names) =>
  names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));

/** @returns {string[]} Where distributions put WebKitGTK's own small browser, which is not on PATH. */
function miniBrowsers() {
  const architectures = existsSync("/usr/lib")
    ? readdirSync("/usr/lib").filter((name) => name.includes("-linux-"))
    : [];
  const folders = ["/usr/libexec", "/usr/lib", ...architectures.map((name) => join("/usr/lib", name))];
  const builds = ["webkit2gtk-4.1", "webkit2gtk-4.0", "webkitgtk-6.0"];
  return builds.flatMap((build) => folders.map((folder) => join(folder, build, "MiniBrowser")));
}

/** @type {(setting: string, usual: string[]) => Pick<Browser, "setting" | "program">} */
const find = (setting, usual) => {
  const chosen = process.env[setting];
  return { setting, program: (chosen ? [chosen] : usual).find(existsSync) };
};

/** @type {Browser[]} */
export const BROWSERS = [
  {
    name: "Firefox",
    debianPackage: "firefox-esr",
    ...find("FOOTWORK_FIREFOX", onPath("firefox-esr", "firefox")),
    prepare(home) {
      const lines = Object.entries(FIREFOX_SETTINGS).map(([name, value]) => `user_pref("${name}", ${value});\n`);
      writeFileSync(join(home, "user.js"), lines.join(""));
      return ["--no-remote", "--profile", home];
    },
  },
  { name: "WebKit", debianPackage: "webkit2gtk-driver", ...find("FOOTWORK_WEBKIT", miniBrowsers()), prepare: () => [] },
];

/**
 * @param {Browser} browser
 * @returns {string} Its name and version. WebKit's browser needs a screen even to say that.
 */
export function versionOf({ name, program = "" }) {
  return output(["xvfb-run", "--auto-servernum", program, "--version"])?.split("\n").at(-1) ?? name;
}

/**
 * Keeps the page open until `done`. Throws if the browser is missing, or quits before that.
 * @template T
 * @param {Browser} browser
 * @param {string} url
 * @param {Promise<T>} done
 * @returns {Promise<T>}
 */
export async function showPage({ program, setting, debianPackage, prepare }, url, done) {
  if (!program) throw new Error(`it was not found. Install ${debianPackage}, or set ${setting} to its path.`);
  if (!onPath("xvfb-run").some(existsSync)) throw new Error("xvfb-run was not found. Install xvfb and xauth.");
  const home = mkdtempSync(join(tmpdir(), "footwork-browser-"));
  // Nothing of the user's own desktop, profile or proxy.
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home };
  // As a process group of its own, so that the screen and all of the browser's processes can be ended together.
  const child = spawn("xvfb-run", ["--auto-servernum", program, ...prepare(home), url], { env, detached: true });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
  const exited = once(child, "exit");
  const stop = () => child.pid && child.exitCode === null && child.signalCode === null && process.kill(-child.pid);
  process.once("SIGINT", stop);
  try {
    const quit = exited.then(() => Promise.reject(new Error(`it quit early.\n${printed.slice(-2000)}`)));
    return await Promise.race([done, quit]);
  } finally {
    process.off("SIGINT", stop);
    stop();
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}
