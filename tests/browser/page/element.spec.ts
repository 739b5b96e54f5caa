import { expect, type Page } from "@playwright/test";
import { holdFrames, playFor, runNatively, test, withoutWebGl } from "../support.ts";

const NOTES = `<!doctype html><title>Notes</title><html style="font-size: 40px">
  <script type="module" src="../../footwork-sandbox.js"></script>
  <input aria-label="Answer">
  <div style="display: grid; grid-template-columns: 1fr 1fr">
    <footwork-sandbox id="a" link="#v=1&lean.gain=2&paused=0"></footwork-sandbox>
    <footwork-sandbox id="b" link="#v=1&paused=0"></footwork-sandbox>
  </div>
  <footwork-sandbox id="far" style="margin-top: 3000px"></footwork-sandbox>`;

async function openNotes(page: Page): Promise<void> {
  await page.route("**/notes/week/one.html", (route) => route.fulfill({ contentType: "text/html", body: NOTES }));
  await page.goto("notes/week/one.html#heading");
  await page.evaluate(() => Promise.all([a.ready, b.ready, far.ready]));
}

test("several elements run apart, with the page's API, and leave their host alone", async ({ page, baseURL }) => {
  await holdFrames(page);
  await openNotes(page);
  const scenario = { version: 1, seconds: 1, input: [{ move: [0, 1] }] };
  const seen = await page.evaluate((scenario) => {
    b.load(scenario);
    b.step(60);
    a.set("landing.gain", 0);
    document.body.append(b);
    return [b.digest(), a.get("tick"), a.get("lean.gain"), b.get("landing.gain"), location.hash, "footwork" in window];
  }, scenario);
  expect(seen).toEqual([runNatively(scenario).digest, 0, 2, 1, "#heading", false]);
  await expect(page.locator("#b").getByTestId("state")).toHaveText("Cycle");
  await expect(page.locator("#a .app")).toHaveCSS("font-size", "13px");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.locator("#a").getByRole("button", { name: "Share" }).click();
  expect(await page.getByLabel("Link to this run").inputValue()).toContain(`${baseURL}#n=`);
  await expect(page).toHaveURL(/#heading$/);
  await page.evaluate(() => a.setAttribute("link", "#v=1&lean.gain=0.5&paused=5"));
  expect(await page.evaluate(() => [a.get("lean.gain"), a.get("tick")])).toEqual([0.5, 5]);
});

test("an element takes keys only while focused, and rests off screen", async ({ page }) => {
  await Promise.all([holdFrames(page), withoutWebGl(page)]);
  await openNotes(page);
  const moving = () =>
    page.evaluate(() =>
      [a, b].map((sandbox) => {
        sandbox.step(90);
        return sandbox.get("speed") > 1;
      }),
    );
  await page.keyboard.down("KeyW");
  expect(await moving()).toEqual([false, false]);
  await page.keyboard.up("KeyW");
  await page.locator("#b").getByRole("button", { name: "Step forward" }).click();
  await page.keyboard.down("KeyW");
  expect(await moving()).toEqual([false, true]);
  await page.getByLabel("Answer").focus();
  expect(await moving()).toEqual([false, false]);

  const ticksInASecond = async () => {
    const before = await page.evaluate(() => far.get("tick"));
    await playFor(page, 1);
    return (await page.evaluate(() => far.get("tick"))) - before;
  };
  expect(await ticksInASecond()).toBe(0);
  await page.evaluate(() => far.scrollIntoView());
  await expect.poll(ticksInASecond).toBeGreaterThan(50);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(ticksInASecond).toBe(0);
});
