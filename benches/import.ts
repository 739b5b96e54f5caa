// Times an import as the page does it: from a file, through a new worker, into the core's asset library.

import { startCore } from "../www/core/wasm.ts";
import { FileWorker } from "../www/import/jobs.ts";
import { add_asset, Sandbox } from "../www/pkg/footwork.js";
import { fbx } from "./fbx.ts";

export interface ImportCase {
  format: "bvh" | "glb" | "fbx";
  megabytes: number;
}

export interface ImportFigures {
  ms: number;
  file_mb: number;
  /** The most that the worker's module held, and how much the core's grew. */
  worker_mb: number;
  core_mb: number;
}

const MB = 2 ** 20;
const JOINTS = 60;

/** A capture of a chain of joints, with four decimals to each number. */
function bvh(bytes: number): Blob {
  const joint = "JOINT bone\n{\nOFFSET 0 10 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n";
  const root = "ROOT hips\n{\nOFFSET 0 0 0\nCHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
  const row = (frame: number): string =>
    Array.from({ length: 3 * JOINTS + 3 }, (_, column) => (90 * Math.sin(frame / 16 + column)).toFixed(4)).join(" ");
  const hundred = `${Array.from({ length: 100 }, (_, frame) => row(frame)).join("\n")}\n`;
  const repeats = Math.round(bytes / hundred.length);
  const skeleton = `HIERARCHY\n${root}${joint.repeat(JOINTS - 1)}${"}\n".repeat(JOINTS)}`;
  return new Blob([skeleton, `MOTION\nFrames: ${100 * repeats}\nFrame Time: 0.008333\n`, hundred.repeat(repeats)]);
}

/** Half of it is a skinned mesh, and half a clip that turns every joint. */
function glb(bytes: number): Blob {
  const data: (Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | Uint16Array<ArrayBuffer>)[] = [];
  const [accessors, bufferViews]: [object[], object[]] = [[], []];
  let length = 0;
  const add = (type: string, count: number, numbers: (typeof data)[number]): number => {
    const componentType = numbers instanceof Float32Array ? 5126 : numbers instanceof Uint32Array ? 5125 : 5123;
    bufferViews.push({ buffer: 0, byteOffset: length, byteLength: numbers.byteLength });
    length += numbers.byteLength;
    return accessors.push({ bufferView: data.push(numbers) - 1, componentType, type, count }) - 1;
  };
  const wave = (width: 2 | 3 | 4, count: number): number => {
    const numbers = new Float32Array(width * count).map((_, index) => Math.abs(Math.sin(index)));
    return add(`VEC${width}`, count, numbers);
  };

  const [vertices, keys] = [Math.round(bytes / 2 / 80), Math.round(bytes / 2 / (16 * JOINTS + 4))];
  const influences = new Uint16Array(4 * vertices).map((_, index) => index % JOINTS);
  const corners = new Uint32Array(6 * vertices).map((_, index) => (Math.floor(index / 6) + (index % 6)) % vertices);
  const times = new Float32Array(keys).map((_, key) => key / 120);
  const attributes = {
    POSITION: wave(3, vertices),
    NORMAL: wave(3, vertices),
    TEXCOORD_0: wave(2, vertices),
    WEIGHTS_0: wave(4, vertices),
    JOINTS_0: add("VEC4", vertices, influences),
  };
  const [indices, input] = [add("SCALAR", corners.length, corners), add("SCALAR", keys, times)];
  const joints = Array.from({ length: JOINTS }, (_, joint) => joint);
  const samplers = joints.map(() => ({ input, output: wave(4, keys) }));
  const json = JSON.stringify({
    asset: { version: "2.0" },
    nodes: [...joints.map((joint) => (joint > 0 ? { children: [joint - 1] } : {})), { mesh: 0, skin: 0 }],
    skins: [{ joints }],
    meshes: [{ primitives: [{ attributes, indices }] }],
    animations: [{ samplers, channels: joints.map((node) => ({ sampler: node, target: { node, path: "rotation" } })) }],
    accessors,
    bufferViews,
    buffers: [{ byteLength: length }],
  });
  const text = json.padEnd(4 * Math.ceil(json.length / 4));
  const header = Uint32Array.of(2, 28 + text.length + length, text.length);
  return new Blob(["glTF", header, "JSON", text, Uint32Array.of(length), "BIN\0", ...data]);
}

/** Needs a new page each time, since WebAssembly never gives memory back. */
export async function timeImport({ format, megabytes }: ImportCase): Promise<ImportFigures> {
  const { memory } = await startCore();
  const [sandbox, worker] = [new Sandbox(), new FileWorker()];
  const path = `generated.${format}`;
  const part = { path, blob: new File([await { bvh, glb, fbx }[format](megabytes * MB)], path) };
  // The browser stores a new blob in the background, which is no part of importing it.
  await part.blob.slice(-1).arrayBuffer();

  const [held, start] = [memory.buffer.byteLength, performance.now()];
  const [{ file }, model] = await worker.run("read", { part, pile: [part] });
  add_asset(sandbox, file.name, file.hash ?? "", model);
  const ms = performance.now() - start;
  worker.stop();
  return {
    ms,
    file_mb: part.blob.size / MB,
    worker_mb: worker.memory / MB,
    core_mb: (memory.buffer.byteLength - held) / MB,
  };
}
