// A Vite plugin that puts the course beside the page as plain files, for a teacher to edit without building.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { root } from "./shell.js";

const LESSONS = "www/lessons";

/** @returns {import("vite").Plugin} */
export function course() {
  return {
    name: "footwork-course",
    apply: (config) => resolve(config.root ?? root) === resolve(root),
    configureServer(server) {
      server.middlewares.use((request, _response, next) => {
        request.url = request.url?.replace(/^\/lessons\//, `/${LESSONS}/`);
        next();
      });
    },
    generateBundle() {
      /** @type {(fileName: string, path: string) => string} */
      const copy = (fileName, path) =>
        this.emitFile({ type: "asset", fileName, source: readFileSync(join(root, path)) });
      copy("pkg.json", "pkg.json");
      for (const name of readdirSync(join(root, LESSONS))) copy(`lessons/${name}`, `${LESSONS}/${name}`);
    },
  };
}
