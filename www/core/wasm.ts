import init, { type InitOutput } from "../pkg/footwork.js";

const MODULE = new URL("../pkg/footwork_bg.wasm", import.meta.url);

export async function startCore(cache: RequestCache = "default"): Promise<InitOutput> {
  const response = await fetch(MODULE, { cache });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return init({ module_or_path: response });
}
