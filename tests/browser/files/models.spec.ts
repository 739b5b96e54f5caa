import { expect, type Page } from "@playwright/test";
import { countCalls, loseContext } from "../pixels.ts";
import { button, load, test } from "../support.ts";

/** Four squares that face the camera, each in its own pure colour if all goes well. */
function squares(png: string): object {
  const arrays: [Float32Array | Uint16Array, string][] = [
    [new Float32Array([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0]), "VEC3"],
    [new Float32Array([0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1]), "VEC2"],
    [new Float32Array(Array(6).fill([0, 1, 1]).flat()), "VEC3"],
    [new Uint16Array(Array(6).fill([1023, 0, 0, 0]).flat()), "VEC4"],
    [new Float32Array(Array(6).fill([1, 0, 0, 0]).flat()), "VEC4"],
  ];
  const uri = (bytes: ArrayBufferLike) =>
    `data:application/octet-stream;base64,${Buffer.from(bytes).toString("base64")}`;
  const mesh = (material: number, attributes = {}) => ({
    primitives: [{ attributes: { POSITION: 0, ...attributes }, material }],
  });
  const paint = (baseColorFactor: number[], image?: number) => ({
    pbrMetallicRoughness: { baseColorFactor, baseColorTexture: image === undefined ? undefined : { index: image } },
  });
  const nodes = [
    // Red, from an image whose other half is magenta and cut away.
    { mesh: 0 },
    // Green, in a mirror.
    { mesh: 1, translation: [2, 0, 0], scale: [-1, 1, 1] },
    // Blue, with a damaged image, and seen from behind.
    { mesh: 2, translation: [3, 0, 0], rotation: [0, 1, 0, 0] },
    // Cyan from its vertices, and given its size by the last of 1,024 joints.
    { mesh: 3, skin: 0 },
    ...Array.from({ length: 1023 }, () => ({ scale: [0, 0, 0] })),
    { translation: [1, 1, 0] },
  ];
  return {
    asset: { version: "2.0" },
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    skins: [{ joints: [...nodes.keys()].slice(4) }],
    meshes: [
      mesh(0, { TEXCOORD_0: 1 }),
      mesh(1),
      mesh(2, { TEXCOORD_0: 1 }),
      mesh(3, { COLOR_0: 2, JOINTS_0: 3, WEIGHTS_0: 4 }),
    ],
    materials: [
      { ...paint([1, 1, 1, 1], 0), alphaMode: "MASK", alphaCutoff: 0.5 },
      paint([0, 1, 0, 1]),
      { ...paint([0, 0, 1, 1], 1), doubleSided: true },
      paint([1, 1, 1, 1]),
    ],
    textures: [0, 1].map((source) => ({ source, sampler: 0 })),
    samplers: [{ magFilter: 9728 }],
    images: [{ uri: png }, { uri: png.slice(0, 62) }],
    buffers: arrays.map(([{ buffer, byteLength }]) => ({ uri: uri(buffer), byteLength })),
    bufferViews: arrays.map(([{ byteLength }], buffer) => ({ buffer, byteLength })),
    accessors: arrays.map(([array, type], bufferView) => ({
      bufferView,
      type,
      count: 6,
      componentType: array instanceof Uint16Array ? 5123 : 5126,
      ...(bufferView === 0 ? { min: [0, 0, 0], max: [1, 1, 0] } : {}),
    })),
  };
}

/** The pure colours that fill a fair part of the clip browser, as the channels that are on. */
async function colours(page: Page): Promise<string[]> {
  return page.getByRole("dialog").evaluate(async (dialog) => {
    // Moving a slider draws the picture, which can then be read.
    dialog.querySelector("input[type=range]").dispatchEvent(new Event("input"));
    await Promise.resolve();
    const canvas = dialog.querySelector("canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const counts = new Map<string, number>();
    for (let at = 0; at < data.length; at += 4) {
      const pixel = [...data.subarray(at, at + 3)];
      const name = [..."rgb"].filter((_, channel) => pixel[channel] > Math.min(...pixel) + 70).join("");
      counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return [...counts].flatMap(([name, count]) => (name && count > 100 ? [name] : [])).sort();
  });
}

test("a file that is no person is drawn with its paint, again after a lost context, and is freed", async ({ page }) => {
  await countCalls(page, "deleteBuffer", "deleteTexture");
  await load(page);
  const png = await page.evaluate(() => {
    const context = Object.assign(document.createElement("canvas"), { width: 2, height: 1 }).getContext("2d");
    context.putImageData(new ImageData(new Uint8ClampedArray([255, 0, 0, 255, 255, 0, 255, 60]), 2), 0, 0);
    return context.canvas.toDataURL();
  });
  const buffer = Buffer.from(JSON.stringify(squares(png)));
  await page.locator("input[name=import]").setInputFiles({ name: "squares.gltf", mimeType: "model/gltf+json", buffer });
  await page.getByRole("dialog").getByRole("slider", { name: "Camera" }).fill("180");
  await expect.poll(() => colours(page)).toEqual(["b", "g", "gb", "r"]);

  const restore = await loseContext(page, "dialog canvas");
  await restore();
  await expect.poll(() => colours(page)).toEqual(["b", "g", "gb", "r"]);

  // From behind, only the one with two sides is left.
  await page.getByRole("dialog").getByRole("slider", { name: "Camera" }).fill("0");
  await expect.poll(() => colours(page)).toEqual(["b"]);

  expect(await page.evaluate(() => window.calls.deleteBuffer)).toBe(0);
  await page.getByRole("dialog").getByLabel("From").selectOption("Footwork");
  await expect.poll(() => page.evaluate(() => window.calls)).toEqual({ deleteBuffer: 17, deleteTexture: 1 });

  await page.getByRole("dialog").getByLabel("From").selectOption("squares.gltf");
  await button(page, "Show in the viewer").click();
  await expect(page.getByRole("region", { name: "Viewer" })).toContainText("squares.gltf");
  await button(page, "Back to the run").click();
  await expect.poll(() => page.evaluate(() => window.calls.deleteBuffer)).toBeGreaterThanOrEqual(34);
});
