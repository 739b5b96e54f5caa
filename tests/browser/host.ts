import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, relative } from "node:path";

const SITE = "target/served/site";
const FOLDER = "/course/week-1/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

/** A static host that serves the site under a path, lets browsers cache it for an hour, and can be unplugged. */
export async function host() {
  const entries = readdirSync(SITE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  const site = { files: new Map(paths.map((path) => [relative(SITE, path), readFileSync(path)])), online: true };
  const server = createServer((request, response) => {
    if (!site.online) return request.socket.destroy();
    const path = request.url.split("?")[0].replace(FOLDER, "") || "index.html";
    if (!site.files.has(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", "cache-control": "max-age=3600" });
    response.end(site.files.get(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close });
}
