import { expect, type Page } from "@playwright/test";
import { host, useLateParts } from "../host.ts";
import { button, open, test, withoutWebGl } from "../support.ts";

const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>';

let site: Awaited<ReturnType<typeof host>>;
test.beforeEach(async ({ page }) => {
  await withoutWebGl(page);
  site = await host();
});
test.afterEach(async ({ page }) => {
  // The page may still be fetching its late parts through a route.
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await site.close();
});

/** Gives the site another origin. Nothing is sent there: each request is answered from the host on loopback. */
async function openAt(page: Page, origin: string): Promise<void> {
  await page.route(`${origin}/**`, async (route) => {
    const response = await route.fetch({ url: site.url + new URL(route.request().url()).pathname.slice(1) });
    await route.fulfill({ response });
  });
  await open(page, `${origin}/#v=1&lean.gain=2&paused=0`);
}

/** A page of another origin, with the sandbox in it. */
async function embed(page: Page, link: string) {
  const notes = await host();
  notes.files.set(
    "index.html",
    `<div id="page"><footwork-sandbox link="${link}" style="height: 700px"></footwork-sandbox></div>
    <script type="module" src="${site.url}footwork-sandbox.js"></script>`,
  );
  await page.goto(notes.url).finally(notes.close);
  await page.evaluate(() => {
    window.footwork = document.querySelector("footwork-sandbox");
    return window.footwork.ready;
  });
}

async function pasted(page: Page): Promise<string> {
  await page.keyboard.press("Escape");
  const field = page.getByLabel("Search parameters");
  await field.clear();
  await field.press("ControlOrMeta+V");
  return field.inputValue();
}

test("Copy works on plain HTTP, and selects the link where the browser refuses", async ({ page }) => {
  await openAt(page, "http://school.test");
  expect(await page.evaluate(() => [isSecureContext, "clipboard" in navigator])).toEqual([false, false]);
  const dialog = page.getByRole("dialog");
  await button(page, "Share").click();
  await expect(button(dialog, "Copied")).toBeVisible();
  const run = await dialog.getByLabel("Link to this run").inputValue();
  expect(await pasted(page)).toBe(run);

  await button(page, "Share").click();
  const field = dialog.getByLabel("Link to these settings");
  const [settings, copy] = [await field.inputValue(), field.locator("+ button")];
  await copy.click();
  await expect(copy).toHaveText("Copied");
  await expect(copy).toBeFocused();
  expect(await pasted(page)).toBe(settings);

  await button(page, "Share").click();
  await page.evaluate(() => Object.assign(document, { execCommand: () => false }));
  await copy.click();
  await expect(dialog.getByText("The link is selected")).toBeVisible();
  await expect(field).toBeFocused();
  expect(await field.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd))).toBe(settings);
});

test("a QR code says that phones cannot open a loopback address, and says so of no other", async ({ page }) => {
  const warnings = { "127.0.0.1:4180": 1, localhost: 1, "[::1]:8080": 1, "localhost.test": 0 };
  for (const [name, count] of Object.entries(warnings)) {
    await openAt(page, `http://${name}`);
    await button(page, "QR code").click();
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    await expect(page.getByText("Phones cannot open this link"), name).toHaveCount(count);
  }
});

test("a lesson's links and pictures lead from the site, also when it is embedded", async ({ page }) => {
  const extras = "![Dot](lessons/dot.svg) [Notes](notes/a.html) [Next](#v=1&lesson=seam)\n\n## Engines";
  site.files.set("lessons/lean.md", String(site.files.get("lessons/lean.md")).replace("## Engines", extras));
  site.files.set("lessons/dot.svg", PICTURE);
  const [notes, next] = ["Notes", "Next"].map((name) => page.locator(".prose").getByRole("link", { name }));
  const picture = page.getByRole("img", { name: "Dot" });

  await embed(page, "#v=1&lesson=lean");
  await expect(picture).toHaveJSProperty("src", `${site.url}lessons/dot.svg`);
  await expect(picture).toHaveJSProperty("naturalWidth", 7);
  await expect(notes).toHaveJSProperty("href", `${site.url}notes/a.html`);
  await expect(next).toHaveJSProperty("href", `${site.url}#v=1&lesson=seam`);
  await expect(next).toHaveAttribute("target", "_blank");

  await open(page, `${site.url}?from=mail#v=1&lesson=lean`);
  await expect(picture).toHaveJSProperty("naturalWidth", 7);
  await next.click();
  await expect(page).toHaveURL(/\?from=mail#.*lesson=seam/);
});

for (const where of ["the page", "an embedded sandbox"]) {
  test(`with no service worker, ${where} outlives its release`, async ({ page }) => {
    await page.addInitScript(() => {
      const { createObjectURL } = URL;
      // The copy of the file worker is the last thing that a tab keeps.
      URL.createObjectURL = (blob) => {
        window.isHeld = true;
        return createObjectURL(blob);
      };
    });
    if (where === "the page") await open(page, site.url);
    else await embed(page, "#v=1&paused=0");
    await page.waitForFunction(() => window.isHeld);
    site.release();
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    await useLateParts(page);
  });
}
