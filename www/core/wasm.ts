// The core comes in two parts. The first opens the page. The rest, which is mostly physics, may follow later.

import init, { type InitOutput, load_rest_with } from "../pkg/footwork.js";

const FIRST = new URL("../pkg/footwork_bg.wasm", import.meta.url);
const REST = new URL("../pkg/footwork_rest.wasm", import.meta.url);
/** The opening demonstration needs the rest after 20 s. Until this, the network is left to the rest of the class. */
export const REST_AFTER_MS = 5000;

let first: InitOutput | undefined;
let compiling: Promise<void> | undefined;
let compiled: WebAssembly.Module | undefined;

/** With `whole`, it waits for both parts. Otherwise the rest is fetched at the first touch or key, or a little later. */
export async function startCore({ whole = true, cache = "default" as RequestCache } = {}): Promise<InitOutput> {
  // A request that holds the page goes past Chromium's service worker. So a copy that one has is taken in good time.
  const workers = serviceWorkers();
  workers?.addEventListener("controllerchange", fetchRest);
  const arriving = (whole || workers?.controller) && fetchRest();
  first = await init({ module_or_path: await download(FIRST, cache) });
  load_rest_with(startRest);
  if (!arriving) {
    for (const event of ["pointerdown", "keydown", "dragenter"]) addEventListener(event, fetchRest, { capture: true });
    setTimeout(fetchRest, REST_AFTER_MS);
  }
  await arriving;
  return first;
}

/** Plain HTTP has none, and a sandboxed frame throws. */
function serviceWorkers(): ServiceWorkerContainer | undefined {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

export function isWhole(): boolean {
  return compiled !== undefined;
}

async function download(url: URL, cache: RequestCache): Promise<Response> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

/** Never fails: the next call tries again, and so does the first tick that needs the rest. */
function fetchRest(): Promise<void> {
  compiling ??= download(REST, "default")
    .then(async (response) => {
      compiled = await WebAssembly.compile(await response.arrayBuffer());
    })
    .catch(() => {
      compiling = undefined;
    });
  return compiling;
}

/** The core calls this in the middle of a tick, which cannot wait for a promise. */
function startRest(): void {
  new WebAssembly.Instance(compiled ?? fetchRestNow(), {
    first: first as unknown as WebAssembly.ModuleImports,
  });
}

/** Holds the page until the file is here. */
function fetchRestNow(): WebAssembly.Module {
  const request = new XMLHttpRequest();
  request.open("GET", REST, false);
  // Only text can be asked for like this. This encoding keeps each byte in the low half of a character.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
    const text = request.responseText;
    compiling = Promise.resolve();
    compiled = new WebAssembly.Module(new Uint8Array(text.length).map((_, at) => text.charCodeAt(at)));
    return compiled;
  } catch (cause) {
    throw new Error("part of its WebAssembly could not be downloaded, so check the connection", { cause });
  }
}
