// Tells the models, the side files and the scenario in a pile apart.

import { textOf } from "./jobs.ts";
import { folderOf, nameOf, type Part } from "./pile.ts";

export interface Sorted {
  models: Part[];
  /** A scenario, an assignment or a link. */
  run?: { name: string; text: string };
  onlySideFiles: boolean;
}

export const MODEL = /\.(glb|gltf|vrm|bvh|fbx)$/i;
const SIDE_FILE = /\.(bin|png|jpe?g|webp|ktx2)$/i;
const TEXT = /\.(json|txt)$/i;
/** What a bundle calls its run. */
const BUNDLED = /\/(link\.txt|scenario\.json)$/;
/** Enough of an oversized scenario for the core to refuse it. */
const LONGEST_TEXT = 33 * 2 ** 20;

export async function sort(pile: Part[]): Promise<Sorted> {
  const models = pile.filter(({ path }) => MODEL.test(path));
  const onlySideFiles = pile.every(({ path }) => SIDE_FILE.test(path));
  // A folder's other text, such as its licence, is not ours to open.
  for (const part of pile.filter(({ path }) => (folderOf(path) ? BUNDLED : TEXT).test(path))) {
    const text = await textOf(part.blob.slice(0, LONGEST_TEXT));
    const isGltf = /"asset"\s*:/.test(text);
    const isRun = /\.json$/i.test(part.path) ? !isGltf : /^\s*\{|(#|%23)\w+(=|%3D)/i.test(text);
    if (isRun) return { models, run: { name: nameOf(part.path), text }, onlySideFiles };
  }
  // The reader goes by contents, so a lone file is worth trying whatever it is called.
  return { models: pile.length === 1 && !onlySideFiles ? pile : models, onlySideFiles };
}
