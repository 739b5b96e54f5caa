#!/usr/bin/env node
// `footwork-serve [--port N]`: serves the built site on loopback.

import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const SITE = fileURLToPath(new URL("../dist", import.meta.url));
const HOST = "127.0.0.1";
/** The browser keeps imports, presets and progress for each address, so it helps to get the same one each time. */
const USUAL_PORT = 4180;
/** A path through a name that begins with a dot, such as `.git` or an editor's swap file, however it is spelt. */
const HIDDEN = /^[^?]*(\/|\\|%5c)(\.|%2e)/i;
const USAGE = `Usage: footwork-serve [--port N]

Serves Footwork on this machine alone, on port ${USUAL_PORT} or a free one if that is taken.
To host it elsewhere, copy ${SITE}`;

/** @returns {import("node:http").Server} */
function siteServer() {
  // With `dev`, sirv looks at the disk for each request, so a teacher can add and edit lessons while it runs.
  const files = sirv(SITE, { dev: true, etag: true });
  return createServer((request, response) => {
    // A page on another port may embed the element.
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (HIDDEN.test(request.url ?? "")) response.writeHead(404).end();
    else files(request, response);
  });
}

/**
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<string>} The site's address.
 */
function listen(port) {
  const server = siteServer();
  return new Promise((resolve, reject) => {
    server.on("error", (error) => reject(new Error(`cannot use port ${port}: ${error.message}`)));
    server.listen(port, HOST, () => {
      resolve(`http://${HOST}:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);
    });
  });
}

/** @returns {Promise<string>} What to tell the user. */
async function serve() {
  const { port, help } = parseArgs({ options: { port: { type: "string" }, help: { type: "boolean" } } }).values;
  if (help) return USAGE;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Error(`--port takes a whole number up to 65535, not ${JSON.stringify(port)}`);
  }
  if (!existsSync(join(SITE, "index.html"))) {
    throw new Error(`there is no site in ${SITE}: run "npm run build", or install without --ignore-scripts`);
  }
  const address = await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(Number(port)));
  return `Footwork is running at ${address}`;
}

try {
  console.log(await serve());
} catch (error) {
  console.error(`footwork-serve: ${error instanceof Error ? error.message.replaceAll("\n", " ") : error}`);
  process.exitCode = 2;
}
