import { expect, type Page } from "@playwright/test";
import {
  button,
  digest,
  get,
  holdFrames,
  link,
  load,
  open,
  playFor,
  runNatively,
  seek,
  slider,
  step,
  test,
  timeline,
  withoutWebGl,
} from "../support.ts";

const input = [
  { at: 0.2, move: [0, 1], gait: "run" },
  { at: 2, move: [0, -1] },
  { at: 3, do: "jump" },
];
const run = { seconds: 5, input };

async function pointOn(page: Page, selector: string, share: number): Promise<[number, number]> {
  const element = page.locator(selector).first();
  await element.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return [x + share * width, y + 0.4 * height];
}

test.beforeEach(({ page }) => withoutWebGl(page));

test("seeking to any tick and playing on gives the unbroken run, through a fall and changed sliders", async ({
  page,
}) => {
  const fall = { at: 4, move: [0, 0], do: "shove", impulse: [120, 20, -280] };
  const changes = [
    { at: 1, set: { "lean.gain": 2 } },
    { at: 4.5, set: { "sim.rate": 45 } },
  ];
  const scenario = { scene: "playground", seconds: 12, input: [...input, fall, ...changes] };
  const native = runNatively(scenario);
  expect(native.events.map((event) => event.kind)).toContain("get_up");
  await load(page, scenario);
  const digests = await page.evaluate((last) => {
    const { footwork } = window;
    return [last, 0, 300, 59, 60, 250, 61, 420, 271].map((tick) => {
      footwork.seek(tick);
      for (let now = tick; now < last; now += 20) footwork.step(Math.min(20, last - now));
      return footwork.digest();
    });
  }, native.ticks);
  expect(new Set(digests)).toEqual(new Set([native.digest]));
});

test("the timeline and the plots go to a moment, and every number shows that tick", async ({ page }) => {
  await load(page, run);
  await page.mouse.move(...(await pointOn(page, ".track", 0.9)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn(page, ".track", 0.44)), { steps: 3 });
  await page.mouse.up();
  expect(await get(page, "time")).toBeCloseTo(2.2, 1);
  await expect(page.getByTestId("state")).toHaveText("Pivot");
  const lean = Number(await get(page, "lean.forward"));
  await expect(page.getByTestId("lean.forward")).toContainText(lean.toFixed(2).replace("-", "−"));

  const ticks = [];
  for (const key of ["Home", "ArrowRight", "Shift+ArrowRight", "End", "ArrowLeft"]) {
    await timeline(page).press(key);
    ticks.push(await get(page, "tick"));
  }
  expect(ticks).toEqual([0, 1, 61, 300, 299]);
  await timeline(page).press("Home");
  await timeline(page).press("Space");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(page.getByTestId("driver")).toHaveText("Recording");

  await page.mouse.click(...(await pointOn(page, ".chart", 0.68)));
  expect(await get(page, "time")).toBeCloseTo(3.3, 1);
  await expect(page.getByTestId("state")).toHaveText("Jump");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("a finger scrubs the close view and the whole recording", async ({ page }) => {
    await load(page, { seconds: 100, input });
    await page.touchscreen.tap(...(await pointOn(page, ".whole", 0.5)));
    expect(await get(page, "time")).toBeCloseTo(50, 0);

    const touch = await page.context().newCDPSession(page);
    for (const [type, share] of [
      ["touchStart", 0.5],
      ["touchMove", 0.4],
      ["touchMove", 0.3],
    ] as const) {
      const [x, y] = await pointOn(page, ".track", share);
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
    }
    await expect.poll(() => get(page, "time")).toBeCloseTo(48, 0);
  });
});

test("live play rewinds, comes back to its player, and branches at a key", async ({ page }) => {
  await holdFrames(page);
  await load(page);
  await page.keyboard.down("KeyW");
  await step(page, 120);
  await page.keyboard.up("KeyW");
  const played = await digest(page);
  await seek(page, 30);
  await step(page, 90);
  expect(await digest(page)).toBe(played);
  await expect(page.getByTestId("driver")).toBeHidden();

  await timeline(page).press("Shift+ArrowLeft");
  await page.keyboard.down("KeyS");
  await expect(timeline(page)).toHaveAttribute("aria-valuemax", "1");
  await playFor(page, 2);
  expect(await get(page, "position.z")).toBeLessThan(0);
  await page.evaluate(() => window.footwork.pause());
  expect(runNatively(await page.evaluate(() => window.footwork.link())).digest).toBe(await digest(page));
});

test("a loop repeats its range, and keeps a slider where it was put", async ({ page }) => {
  await holdFrames(page);
  await load(page, run);
  await seek(page, 100);
  await page.keyboard.press("BracketLeft");
  await seek(page, 220);
  await page.keyboard.press("BracketRight");
  await page.getByRole("slider", { name: "End of the loop" }).press("Shift+ArrowLeft");
  await page.keyboard.press("KeyP");
  await playFor(page, 0.5);
  await slider(page, "lean.gain").fill("2");
  const ticks: number[] = [];
  for (let frame = 0; frame < 25; frame++) {
    await playFor(page, 0.1);
    ticks.push(Number(await get(page, "tick")));
  }
  expect(Math.min(...ticks)).toBe(100);
  expect(Math.max(...ticks)).toBeLessThanOrEqual(160);
  expect(await get(page, "lean.gain")).toBe(2);
  await button(page, "Loop a range").click();
  await playFor(page, 5);
  expect(await get(page, "tick")).toBe(300);
});

test("a drag and a preset are one step of undo each", async ({ page }) => {
  await load(page, run);
  const gains = async () => [await get(page, "lean.gain"), await get(page, "landing.gain")];
  await page.mouse.move(...(await pointOn(page, "[name='lean.gain']", 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await pointOn(page, "[name='lean.gain']", 1)), { steps: 5 });
  await page.mouse.up();
  await page.getByLabel("Preset", { exact: true }).selectOption("Heavy armour");
  const heavy = await gains();
  await button(page, "Undo").click();
  expect(await gains()).toEqual([3, 1]);
  await page.keyboard.press("KeyZ");
  expect(await gains()).toEqual([1, 1]);
  await expect(button(page, "Undo")).toBeDisabled();
  await page.keyboard.press("KeyY");
  await button(page, "Redo").click();
  expect(await gains()).toEqual(heavy);
});

test("the twin keeps its settings, shares the input, swaps, and travels in a link", async ({ page }) => {
  await load(page, run);
  await button(page, "Compare").click();
  await slider(page, "lean.gain").fill("0");
  await expect(page.getByRole("row", { name: "Lean gain" })).toContainText("0 ×");
  await expect(page.getByLabel("Lean gain of the twin")).toHaveValue("1");
  await seek(page, 30);
  const readings = page.getByTestId("lean.forward").locator("b");
  await expect(readings).toHaveText(["0.00", /0\.[5-9]\d/]);
  await expect(page.getByTestId("pop_cm").locator("b")).toHaveCount(2);

  await button(page, "Swap").click();
  await expect(readings).toHaveText([/0\.[5-9]\d/, "0.00"]);
  expect(await digest(page)).toBe(runNatively({ ...run, seconds: 0.5 }).digest);
  await button(page, "Knock down").click();
  await step(page, 10);
  await expect(page.getByTestId("twin")).toContainText("Ragdoll");

  await button(page, "Side by side").click();
  await slider(page, "lean.gain").fill("2");
  await expect(page).toHaveURL(/twin=side&twin\.lean\.gain=0&/);
  const link = await page.evaluate(() => window.footwork.link());
  await page.goto("about:blank");
  await open(page, link);
  await expect(button(page, "Side by side")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByTestId("twin")).toContainText(["Ragdoll Lean gain 0 ×"]);
  await button(page, "Remove the twin").click();
  await expect(page).not.toHaveURL(/twin/);
});

test("late in a long run a new twin catches up with progress, and a run on its way back can be stopped", async ({
  page,
}) => {
  await withoutWebGl(page);
  await holdFrames(page);
  await load(page, { seconds: 120, input: [{ move: [0, 1] }] });
  await step(page, 6000);
  await button(page, "Compare").click();
  await expect(page.getByRole("progressbar", { name: "The twin is catching up" })).toBeVisible();
  await playFor(page, 3);
  await expect(page.getByRole("progressbar")).toBeHidden();

  await slider(page, "lean.gain").fill("2");
  await expect(page.getByRole("progressbar", { name: "Simulating the run again" })).toBeVisible();
  await button(page, "Stop here").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await get(page, "tick")).toBeLessThan(3000);
  expect(await get(page, "lean.gain")).toBe(2);
});

const long = { version: 1, seconds: 120, input: [{ move: [0, 1] }] };

test("a link that is paused late in a run gets there with progress, and keeps its tick meanwhile", async ({ page }) => {
  await withoutWebGl(page);
  await holdFrames(page);
  await load(page, long);
  await step(page, 6000);
  const [late, expected] = [await link(page), await digest(page)];
  await page.goto("about:blank");
  await open(page, late);
  await expect(page.getByRole("progressbar", { name: "Simulating the run again" })).toBeVisible();
  await expect(page).toHaveURL(/paused=6000/);
  await playFor(page, 3);
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await digest(page)).toBe(expected);
});

test("a key that is pressed while the run catches up acts where it is heading, unless that is stopped", async ({
  page,
}) => {
  await withoutWebGl(page);
  await holdFrames(page);
  await load(page, long);
  await step(page, 6000);
  const jumpWhileCatchingUp = async (gain: string) => {
    await slider(page, "lean.gain").fill(gain);
    await slider(page, "lean.gain").blur();
    await page.keyboard.press("Space");
    await expect(page.getByRole("progressbar", { name: "Simulating the run again" })).toBeVisible();
  };
  const jumps = async () => runNatively(await link(page)).events.filter(({ kind }) => kind === "land").length;

  await jumpWhileCatchingUp("2");
  await button(page, "Stop here").click();
  await seek(page, 6120);
  expect(await jumps()).toBe(0);

  await jumpWhileCatchingUp("3");
  await playFor(page, 3);
  expect(await get(page, "tick")).toBe(6120);
  await step(page, 120);
  expect(await jumps()).toBe(1);
});

test("the signals of a long run are saved with progress, and that can be cancelled", async ({ page }) => {
  await withoutWebGl(page);
  await load(page, { ...long, seconds: 3600 });
  await button(page, "Share").click();
  await button(page, "Signals (CSV)").click();
  await expect(page.getByRole("progressbar", { name: "Export" })).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(page.getByText("Nothing was saved")).toBeHidden();
});

test("motion matching records its takes over several frames, and the run is then the command line's", async ({
  page,
}) => {
  await withoutWebGl(page);
  await holdFrames(page);
  await load(page, long);
  await step(page, 60);
  await slider(page, "matching.enabled").dispatchEvent("click");
  await expect(page.getByRole("progressbar", { name: "Simulating the run again" })).toBeVisible();
  await playFor(page, 3);
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect(await digest(page)).toBe(runNatively({ ...long, seconds: 1, params: { "matching.enabled": true } }).digest);
});
