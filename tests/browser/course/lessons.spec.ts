import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { host } from "../host.ts";
import { button, digest, get, holdFrames, open, playFor, runNatively, slider, test, withoutWebGl } from "../support.ts";

const EXAMPLE = readFileSync("docs/lessons.md", "utf8").split("````markdown\n")[1].split("````")[0];

const column = (page) => page.getByRole("region", { name: "Lessons" });
const heading = (page) => column(page).getByRole("heading", { level: 2 });
const verdict = (page) => column(page).getByRole("status");
const seek = (page, tick) => page.evaluate((to) => window.footwork.seek(to), tick);

test.beforeEach(({ page }) => holdFrames(page));

test("a lesson with a run is finished by keyboard alone", async ({ page }) => {
  await withoutWebGl(page);
  await open(page, "#v=1&lesson=state-machines");
  const reach = async (target, key = "Tab") => {
    const isFocused = () => target.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 60 && !(await isFocused()); presses++) await page.keyboard.press(key);
    await expect(target).toBeFocused();
  };
  const press = async (target, key = "Tab") => {
    await reach(target, key);
    await page.keyboard.press("Enter");
  };

  await press(button(page, "Next lesson"));
  await expect(heading(page)).toBeFocused();
  await press(button(page, "Before"));
  expect(await get(page, "yaw.offset")).toBe(false);
  await press(column(page).getByText("The code that does it"));
  await expect(column(page).getByText("pub fn update(&mut self, capsule: &MotionState")).toBeVisible();

  await press(button(page, "Start the challenge"));
  await expect(verdict(page)).toHaveText("Not yet: 1 of 2 met");
  await reach(column(page).getByLabel("Catch-up half-life, typed"));
  await page.keyboard.type("0.07\n");
  await reach(column(page).getByRole("slider", { name: "Lead over travel" }));
  for (let step = 0; step < 25; step++) await page.keyboard.press("ArrowRight");
  await expect(verdict(page)).toHaveText("Passed");

  await press(button(page, "Next: Debounce"), "Shift+Tab");
  await expect(heading(page)).toHaveText("Debounce");
  await press(button(page, "All lessons"), "Shift+Tab");
  await expect(column(page).locator(".chapter[open] summary")).toContainText("1 of 8 passed");
  await expect(column(page).getByRole("button", { name: "Passed" })).toContainText("The capsule and the body");
  await press(button(page, "Sandbox"), "Shift+Tab");
  await expect(column(page)).toBeHidden();
  await expect(button(page, "Learn")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a lesson is finished by touch, with the viewer in sight", async ({ page }) => {
    await open(page, "#v=1&lesson=root-yaw");
    await expect(button(page, "Before")).toBeInViewport({ ratio: 1 });
    await button(page, "Before").tap();
    expect(await get(page, "yaw.offset")).toBe(false);

    await button(page, "Start the challenge").tap();
    await expect(verdict(page)).toContainText("Not yet");
    for (const [name, share] of [
      ["Catch-up half-life", 0.07 / 0.6],
      ["Lead over travel", 65 / 180],
    ]) {
      const track = column(page).getByRole("slider", { name });
      const { width, height } = await track.boundingBox();
      await track.tap({ position: { x: 7 + share * (width - 14), y: height / 2 } });
    }
    await expect(verdict(page)).toHaveText("Passed");
    await expect(page.getByRole("region", { name: "Viewer" })).toBeInViewport({ ratio: 1 });
    expect(await page.locator(".app").evaluate((app) => app.scrollWidth)).toBeLessThanOrEqual(360);

    await button(page, "Next: Debounce").tap();
    await expect(heading(page)).toBeInViewport();
  });
});

test.describe("without a picture", () => {
  test.beforeEach(({ page }) => withoutWebGl(page));

  test("every lesson opens, and a sample has the command line's sides and a marked challenge", async ({ page }) => {
    await open(page, "#v=1&lesson=joints");
    const click = (name) => button(page, name).dispatchEvent("click");
    const lessons = JSON.parse(execFileSync("target/debug/footwork", ["lessons"], { encoding: "utf8" }));
    for (const [index, lesson] of lessons.entries()) {
      await expect(heading(page)).toHaveText(lesson.title);
      // The Rust tests prove every lesson. Here one in six shows that the page agrees with them.
      if (index % 6 !== 0 || !lesson.after || lesson.chapter === "Build a character") {
        await column(page).locator(".onward").dispatchEvent("click");
        continue;
      }
      for (const side of ["After", "Before"]) {
        const native = runNatively(lesson[side.toLowerCase()]);
        await click(side);
        await seek(page, native.ticks);
        expect(await digest(page), `${lesson.id} ${side}`).toBe(native.digest);
      }
      await click("Start the challenge");
      await column(page).getByText("Show a solution").dispatchEvent("click");
      await expect(verdict(page)).toHaveText("This solution passes");
      await column(page).locator(".onward").dispatchEvent("click");
    }
    await expect(heading(page)).toHaveText("Lessons");
    await expect(column(page).getByRole("img", { name: "Passed" })).toHaveCount(0);
  });

  test("a link opens a looping lesson whose sliders are the panel's, and survives a reload", async ({ page }) => {
    await open(page, "#v=1&lesson=sync-markers");
    await expect(button(page, "After")).toHaveAttribute("aria-pressed", "true");
    await expect(column(page)).toContainText(/3\d\.\d cm before, [01]\.\d cm after/);
    // One lap, with its slow stretch.
    await playFor(page, 11);
    expect(await get(page, "time")).toBeLessThan(3);
    expect(await get(page, "speed")).toBeCloseTo(3.65);

    await expect(column(page).locator("input[name]")).toHaveCount(0);
    await column(page).getByRole("slider", { name: "Run speed" }).fill("5");
    await expect(slider(page, "gait.run_speed")).toHaveValue("5");
    await expect(page).toHaveURL(/run_speed=5&.*lesson=sync-markers/);
    await page.reload();
    await expect(heading(page)).toHaveText("Sync markers");
    await playFor(page, 2);
    expect([await get(page, "speed"), await get(page, "foot_lock.weight")]).toEqual([5, 0]);

    await seek(page, 200);
    await button(page, "Both").click();
    await expect(page.locator(".diagram figcaption b")).toHaveText(["Before", "After"]);
    expect([await get(page, "tick"), await get(page, "gait.sync")]).toEqual([200, true]);
    await button(page, "Previous lesson").click();
    await expect(heading(page)).toHaveText("The blend space");
    await expect(page.getByTestId("twin")).toHaveCount(0);
  });

  test("a lesson's figures are rounded", async ({ page }) => {
    await open(page, "#v=1&lesson=crowd");
    await expect(column(page).locator(".proof")).toHaveText(/: \d+(\.\d\d?)? before, \d+(\.\d\d?)? after/);
  });

  test("a lesson's link plays before the other lessons arrive, and what needs them waits", async ({ page }) => {
    let arrive = () => undefined;
    const arrival = new Promise((resolve) => {
      arrive = resolve;
    });
    const asked = [];
    await page.route(/\/lessons\/|functions/, async (route) => {
      if (asked.push(route.request().url()) > 3) await arrival;
      await route.continue();
    });
    await page.goto("#v=1&lesson=lean");
    await expect(button(page, "Next lesson")).toBeVisible();
    const title = await heading(page).textContent();
    await playFor(page, 0.5);
    expect(await get(page, "time")).toBeGreaterThan(0.3);
    expect(asked.filter((url) => url.includes("functions"))).toEqual([]);

    await button(page, "All lessons").click();
    await expect(column(page)).toContainText("Loading the lessons…");
    await page.evaluate(() => location.assign("#v=1&lesson=crowd"));
    arrive();
    await page.evaluate(() => window.footwork.ready);
    await expect(column(page).locator(".lesson-bar")).toContainText(/\d+ of \d\d/);
    await expect(heading(page)).not.toHaveText(title);
    await expect(page).toHaveURL(/lesson=crowd/);
    await expect(page.locator(".problems")).toHaveCount(0);
  });

  test("a teacher adds lessons to a built site, and a broken one costs only itself", async ({ page }) => {
    const site = await host();
    const course = JSON.parse(site.files.get("pkg.json"));
    const lessons = ["mine", "broken", "absent", ...course.lessons];
    const presets = [{ name: "Ours", params: { "lean.gain": 2 } }];
    site.files.set("pkg.json", JSON.stringify({ title: "Week 1", lessons, presets }, null, 1));
    const markup = '<img src="x" onerror="window.ran = true"> [link](javascript:window.ran=true)';
    site.files.set("lessons/mine.md", EXAMPLE.replace("A spring", `${markup}\n\nA spring`));
    site.files.set("lessons/broken.md", EXAMPLE.replace('"lean.gain"', '"lean.gian"'));
    try {
      await open(page, site.url);
      await expect(page).toHaveTitle("Week 1");
      await page.getByLabel("Preset", { exact: true }).selectOption("Ours");
      expect(await get(page, "lean.gain")).toBe(2);

      await button(page, "Learn 2 broken").click();
      await expect(column(page).getByRole("alert")).toContainText(/lessons\/broken\.md:5: .*lean\.gian/);
      await expect(column(page).getByRole("alert")).toContainText(/pkg\.json:6: the lesson "absent".*404/);
      await expect(column(page).getByRole("listitem")).toHaveCount(course.lessons.length + 1);
      await column(page).getByRole("button", { name: "Smoothing the lean" }).click();
      await expect(column(page)).toContainText("[link](javascript:window.ran=true)");
      await expect(column(page)).toContainText("<img src=");
      await expect(column(page).locator(".prose :is(img, a)")).toHaveCount(0);

      await open(page, `${site.url}#v=1&lesson=broken`);
      await expect(page.locator(".problems")).toContainText("broken.md:5");

      site.files.set("pkg.json", '{\n"lessons": [,]}');
      await open(page, site.url);
      await button(page, "Learn 1 broken").click();
      await expect(column(page).getByRole("alert")).toContainText("pkg.json:2:");
      await playFor(page, 1);
      expect(await get(page, "speed")).toBeGreaterThan(1);
    } finally {
      site.close();
    }
  });

  test("a pass that cannot be stored gives a notice and stays on screen", async ({ page }) => {
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await open(page, "#v=1&lesson=pivot-test");
    await button(page, "Start the challenge").click();
    await expect(verdict(page)).toContainText("Not yet");
    await page.evaluate(() => window.footwork.set("pivot.threshold", -0.25));
    await expect(page.getByText("storage is full, so your progress")).toBeVisible();
    await button(page, "All lessons").click();
    await page.getByLabel("Search the course").fill("pivot test");
    await expect(column(page).getByRole("button", { name: "Passed" })).toContainText("The pivot test");
  });
});
