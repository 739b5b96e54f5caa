import { expect, type Page } from "@playwright/test";
import { readViewer } from "../pixels.ts";
import { get, holdFrames, open, test } from "../support.ts";

test.use({ deviceScaleFactor: 1 });

/** The colour of each pixel in the viewer, which faces the standing figure. */
async function picture(page: Page, fields: string, tick = 0, camera = "180,15,5.2"): Promise<number[][]> {
  await page.evaluate(
    ({ link, tick }) => {
      window.footwork.load(link);
      window.footwork.seek(tick);
    },
    { link: `#v=1&scene=playground&camera=${camera}&${fields}`, tick },
  );
  return (await readViewer(page)).pixels;
}

test.beforeEach(async ({ page }) => {
  await holdFrames(page);
  await open(page, "#v=1&paused=0");
});

test("the figure is drawn, with as much left as right, and its cape", async ({ page }) => {
  const pixels = await picture(page, "overlays=");
  const left = pixels.filter(([r, g, b]) => g > r + 50 && Math.abs(g - b) < 20).length;
  const right = pixels.filter(([r, g, b]) => r > b + 80 && g > b + 30).length;
  expect(left).toBeGreaterThan(500);
  expect(left / right).toBeGreaterThan(0.7);
  expect(left / right).toBeLessThan(1.4);
  expect(pixels.filter(([r, g, b]) => r > g + 70 && b > g).length).toBeGreaterThan(30);
});

test("the skeleton, the capsule, the arrows and the chains each change the picture", async ({ page }) => {
  const plain = await picture(page, "overlays=");
  const changed = async (overlays: string) =>
    (await picture(page, `overlays=${overlays}`)).filter(([r], i) => Math.abs(r - plain[i][0]) > 40).length;
  for (const overlay of ["skeleton", "capsule", "arrows", "chains"])
    expect(await changed(overlay), overlay).toBeGreaterThan(200);
  expect(await changed("")).toBe(0);
});

test("drawing a roll on top changes the picture, and not how deep the body is in the wall", async ({ page }) => {
  /** A fifth of a second into a roll, without the stencil and with it. */
  const rolled = async (approach: object[], at: number) => {
    const link = await page.evaluate(
      (input) => {
        window.footwork.load({ version: 1, input });
        return window.footwork.link();
      },
      [...approach, { at, do: "roll" }],
    );
    const fields = `overlays=&roll.offset=0&${link.match(/input=[^&]+/)?.[0]}`;
    const [pictures, depths]: [number[][][], number[]] = [[], []];
    for (const onTop of [false, true]) {
      pictures.push(await picture(page, `${fields}&roll.draw_on_top=${onTop}`, 60 * at + 12, "25,15,4"));
      depths.push(Number(await get(page, "wall.penetration")));
      expect(await get(page, "state")).toBe("roll");
    }
    return { depths, changed: pictures[0].filter(([r], i) => Math.abs(r - pictures[1][i][0]) > 25).length };
  };
  const atWall = await rolled([{ move: [0, -1] }, { at: 0.9, move: [1, 0] }], 4.5);
  expect(atWall.depths[0]).toBeGreaterThan(10);
  expect(atWall.depths[1]).toBe(atWall.depths[0]);
  expect(atWall.changed).toBeGreaterThan(300);
  // In the open there is nothing to be in front of, and the figure still hides its own far side.
  expect((await rolled([], 0)).changed).toBeLessThan(atWall.changed / 4);
});

test("the twin is a ghost where it differs, or fills the other half", async ({ page }) => {
  const tinted = (pixels: number[][]) => pixels.filter(([r, g, b]) => b > g + 35 && r > g).length;
  const isRight = ([r, g, b]: number[]) => r > b + 80 && g > b + 30;
  expect(tinted(await picture(page, "overlays=&twin=ghost"))).toBeLessThan(20);
  const alone = (await picture(page, "overlays=")).filter(isRight).length;
  expect((await picture(page, "overlays=&twin=side")).filter(isRight).length / alone).toBeGreaterThan(1.5);

  const link = await page.evaluate(() => {
    window.footwork.load({ version: 1, input: [{ move: [1, 0], gait: "run" }] });
    return window.footwork.link();
  });
  const input = link.match(/input=[^&]+/)?.[0];
  expect(tinted(await picture(page, `overlays=&twin.gait.run_speed=4&${input}`, 150))).toBeGreaterThan(500);
});
