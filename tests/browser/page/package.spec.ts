import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { holdFrames, playFor, runNatively, test } from "../support.ts";

const USE = `import { FootworkSandbox } from "footwork";

const sandbox = document.querySelector("footwork-sandbox");
if (sandbox instanceof FootworkSandbox) {
  await sandbox.ready;
  const problems: string[] = sandbox.load({ version: 1 });
  sandbox.set("lean.gain", problems.length);
  sandbox.title = sandbox.digest();
}
// @ts-expect-error A number of ticks is no text.
sandbox?.step("one");
document.createElement("footwork-sandbox").play();`;

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
/** Without what the npm that runs the tests says about this project. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_config_local_prefix$/.test(name)));
const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd, env });

/** Packs a copy of the project whose site is the one under test, so that no release has to be built. */
async function pack(folder: string): Promise<string> {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  const bundled = Object.keys(packages).filter((path) => path && !packages[path].dev);
  for (const path of ["package.json", ".gitignore", "README.md", "LICENSE", "package", "scripts", ...bundled]) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  cpSync("target/served/site", join(folder, "dist"), { recursive: true });
  const { stdout } = await run(folder, "npm", "pack", "--json");
  return join(folder, JSON.parse(stdout)[0].filename);
}

let scratch: string;
test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "footwork-"));
});
test.afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test("the packed package installs elsewhere, serves the running character, and types the element", async ({ page }) => {
  const project = join(scratch, "course");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  await run(project, "npm", "install", "--offline", "--no-audit", await pack(join(scratch, "source")));
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["footwork"]);

  writeFileSync(join(project, "use.ts"), USE);
  const typed = run(
    project,
    resolve("node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "use.ts",
  );

  const command = join(project, "node_modules/.bin", Object.keys(manifest.bin)[0]);
  const server = spawn(command, ["--port", "0"], { cwd: project, env });
  try {
    const [printed] = await once(server.stdout, "data");
    const site = new URL(String(printed).match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
    const types = new Map();
    page.on("response", (response) => types.set(response.url().split(".").pop(), response.headers()["content-type"]));
    await holdFrames(page);
    await page.goto(site.href);
    await page.evaluate(() => footwork.ready);
    const scenario = { version: 1, seconds: 1, input: [{ move: [0, 1], gait: "run" }] };
    await page.evaluate((scenario) => [footwork.load(scenario), footwork.step(60)], scenario);
    await playFor(page, 0.1);
    await expect(page.getByTestId("state")).toHaveText("Cycle");
    expect(await page.evaluate(() => footwork.get("speed"))).toBeGreaterThan(4);
    expect(await page.evaluate(() => footwork.digest())).toBe(runNatively(scenario).digest);
    await expect(page.getByRole("alert")).toHaveCount(0);
    expect([types.get("wasm"), types.get("js"), types.get("css")]).toEqual([
      "application/wasm",
      "text/javascript",
      "text/css",
    ]);

    const dist = join(project, "node_modules/footwork/dist");
    const course = JSON.parse(readFileSync(join(dist, "pkg.json"), "utf8"));
    const lesson = readFileSync(join(dist, "lessons/lean.md"), "utf8").replace(/^title = .*/m, 'title = "Added late"');
    for (const name of ["late.md", ".late.md.swp"]) writeFileSync(join(dist, "lessons", name), lesson);
    writeFileSync(join(dist, "pkg.json"), JSON.stringify({ ...course, lessons: [...course.lessons, "late"] }));
    await page.goto("about:blank");
    await page.goto(`${site.href}#v=1&lesson=late`);
    await expect(page.getByRole("heading", { name: "Added late" })).toBeVisible();

    // A browser would tidy these paths before it asked.
    const hidden = ["/lessons/.late.md.swp", "/lessons/%2Elate.md.swp"];
    for (const path of [
      ...hidden,
      "/../package.json",
      "/%2e%2e/package.json",
      "/assets/..%2f..%2fpackage.json",
      "/%",
    ]) {
      const [response] = await once(get({ host: site.hostname, port: site.port, path }), "response");
      expect([path, response.resume().statusCode]).toEqual([path, 404]);
    }
    const taken = { code: 2, stderr: expect.stringContaining(`cannot use port ${site.port}`) };
    await expect(run(project, command, "--port", site.port)).rejects.toMatchObject(taken);
    const element = await run(
      project,
      "node",
      "--input-type=module",
      "-e",
      'console.log(import.meta.resolve("footwork"))',
    );
    expect(readFileSync(new URL(element.stdout.trim()), "utf8")).toContain("FootworkSandbox");
    await typed;
  } finally {
    server.kill();
  }
});
