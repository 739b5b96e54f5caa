// Validates GLB files with Khronos's validator and plays them in three.js, for tests/files/export.rs to compare.
//
// Each argument is a GLB, with a list of `[seconds, withVertices]` beside it in NAME.json. For each of those moments,
// NAME.f32 gets every node's position and then, if asked, every vertex's. The validator's findings are printed.

import { readFileSync, writeFileSync } from "node:fs";
import validator from "gltf-validator";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// Node cannot decode images. The validator reads their headers.
const loader = new GLTFLoader().register(() => ({ name: "no textures", loadTexture: async () => null }));

async function play(bytes, moments) {
  const { scene, animations, parser } = await loader.parseAsync(bytes.buffer, "");
  const nodes = await parser.getDependencies("node");
  const partsOf = (object) => [object, ...object.children.filter((child) => !nodes.includes(child)).flatMap(partsOf)];
  const meshes = nodes.flatMap(partsOf).filter((part) => part.isMesh);
  const mixer = new AnimationMixer(scene);
  const action = Object.assign(mixer.clipAction(animations[0]), { loop: LoopOnce, clampWhenFinished: true });
  const [point, numbers] = [new Vector3(), []];
  for (const [seconds, withVertices] of moments) {
    action.reset().play();
    mixer.setTime(seconds);
    scene.updateMatrixWorld(true);
    for (const node of nodes) numbers.push(...point.setFromMatrixPosition(node.matrixWorld));
    for (const mesh of withVertices ? meshes : []) {
      for (let vertex = 0; vertex < mesh.geometry.attributes.position.count; vertex++) {
        const { x, y, z } = mesh.getVertexPosition(vertex, point).applyMatrix4(mesh.matrixWorld);
        numbers.push(x, y, z);
      }
    }
  }
  return { names: nodes.map((node) => node.name), numbers: new Float32Array(numbers) };
}

const reports = [];
for (const file of process.argv.slice(2)) {
  const bytes = new Uint8Array(readFileSync(file));
  const { issues, info } = await validator.validateBytes(bytes, { maxIssues: 0 });
  const { names, numbers } = await play(bytes, JSON.parse(readFileSync(file.replace(/glb$/, "json"), "utf8")));
  writeFileSync(file.replace(/glb$/, "f32"), numbers);
  const [errors, warnings] = [0, 1].map((level) => issues.messages.filter(({ severity }) => severity === level));
  reports.push({ errors, warnings, names, images: info.resources?.filter(({ image }) => image).length ?? 0 });
}
console.log(JSON.stringify(reports));
