import { expect, type Page } from "@playwright/test";

export type Picture = { width: number; height: number; pixels: number[][] };

/** Draws the paused viewer, whose frames are held, and reads each pixel's colour. Fails on any WebGL error. */
export async function readViewer(page: Page): Promise<Picture> {
  const { error, bytes, width, height } = await page.evaluate(() => {
    // A picture can be read only in the frame that draws it, and a paused one is drawn only after a change.
    window.footwork.pause();
    dispatchEvent(new Event("frame"));
    const gl = document.querySelector<HTMLCanvasElement>(".viewer canvas").getContext("webgl2");
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return { error: gl.getError(), bytes, width, height };
  });
  expect(error).toBe(0);
  const pixels = Array.from({ length: width * height }, (_, i) => [bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2]]);
  return { width, height, pixels };
}

/** Counts the calls of these WebGL methods in `window.calls`. */
export async function countCalls(page: Page, ...methods: string[]): Promise<void> {
  await page.addInitScript((names) => {
    window.calls = Object.fromEntries(names.map((name) => [name, 0]));
    for (const name of names) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...values) {
        window.calls[name]++;
        return original.apply(this, values);
      };
    }
  }, methods);
}

/** Takes a canvas's context away, and returns what gives it back. */
export async function loseContext(page: Page, canvas = ".viewer canvas"): Promise<() => Promise<void>> {
  const loser = await page
    .locator(canvas)
    .evaluateHandle((element: HTMLCanvasElement) => element.getContext("webgl2").getExtension("WEBGL_lose_context"));
  await loser.evaluate((extension) => extension.loseContext());
  await expect(page.getByRole("alert")).toContainText("took the WebGL2 context away");
  return async () => {
    await loser.evaluate((extension) => extension.restoreContext());
    await expect(page.getByRole("alert")).toBeHidden();
  };
}
