import { expect } from "@playwright/test";
import { host } from "./host.ts";
import { button, get, open, test, withoutWebGl } from "./support.ts";

test.use({ serviceWorkers: "allow" });

const kept = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys())))
      .flat()
      .map((request) => request.url)
      .join(" ");
  });

test("one visit is enough to work offline, and new releases and lessons are picked up", async ({ page }) => {
  await withoutWebGl(page);
  const site = await host();
  const revisit = async (online, address = "") => {
    site.online = online;
    const browser = await page.context().newCDPSession(page);
    if (!online) await browser.send("Network.clearBrowserCache");
    await page.goto("about:blank");
    await open(page, `${site.url}${address}#v=1&paused=30`);
    expect(await get(page, "tick")).toBe(30);
  };
  const addLesson = (id) => {
    const course = JSON.parse(site.files.get("pkg.json"));
    const model = String(site.files.get(`lessons/${course.lessons[0]}.md`));
    site.files.set(`lessons/${id}.md`, model.replace(/^title = .*/m, `title = "All about ${id}"`));
    site.files.set("pkg.json", JSON.stringify({ ...course, lessons: [...course.lessons, id] }));
  };
  const expectLesson = async (id) => {
    await button(page, "Lessons").click();
    await expect(page.getByText(`All about ${id}`)).toBeVisible();
  };
  try {
    addLesson("early");
    await revisit(true);
    await expect.poll(() => kept(page)).toContain("lessons/early.md");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await revisit(false, "index.html?from=mail");
    await button(page, "QR code").click();
    await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
    await expectLesson("early");

    addLesson("late");
    const old = [...site.files.keys()].find((path) => /^assets\/index-.*\.js$/.test(path));
    site.files.set("assets/index-next.js", `${site.files.get(old)};window.release = 2`);
    site.files.delete(old);
    for (const path of ["index.html", "worker.js"]) {
      site.files.set(path, String(site.files.get(path)).replace(old, "assets/index-next.js"));
    }
    await revisit(true);
    expect(await page.evaluate(() => window.release)).toBe(2);
    await expect.poll(() => kept(page)).not.toContain(old);
    await revisit(false);
    expect(await page.evaluate(() => window.release)).toBe(2);
    await expectLesson("late");
  } finally {
    site.close();
  }
});
