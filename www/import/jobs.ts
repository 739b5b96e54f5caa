// Starts the file worker and hands it jobs.

import moduleUrl from "../pkg/footwork_worker_bg.wasm?url";
import type { Jobs, Reply, Request } from "./files.worker.ts";
import workerUrl from "./files.worker.ts?worker&url";

/** A fault of the file itself, which trying again will not cure. */
export class Refusal extends Error {}

let compiled: WebAssembly.Module | undefined;

async function compile(signal: AbortSignal): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(moduleUrl, import.meta.url), { signal }).catch(() => undefined);
  signal.throwIfAborted();
  if (!response?.ok) throw new Error("the file reader could not be downloaded; check the connection and try again");
  return WebAssembly.compile(await response.arrayBuffer());
}

/** A page that embeds the sandbox from another origin may not start our script, but may import it. */
function spawn(): Worker {
  const url = new URL(workerUrl, import.meta.url);
  if (url.origin === location.origin) return new Worker(url, { type: "module" });
  const script = new Blob([`import ${JSON.stringify(url.href)};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}

/** Does one job at a time. A module never gives memory back, so stop it when the work is done. */
export class FileWorker {
  onProgress: ((share: number) => void) | undefined;
  /** The most bytes that its module has held. */
  memory = 0;

  private worker: Worker | undefined;
  private readonly stopping = new AbortController();

  get stopped(): boolean {
    return this.stopping.signal.aborted;
  }

  async run<Job extends keyof Jobs>(job: Job, input: Parameters<Jobs[Job]>[0]): Promise<ReturnType<Jobs[Job]>> {
    const { signal } = this.stopping;
    compiled ??= await compile(signal);
    signal.throwIfAborted();
    this.worker ??= spawn();
    const [worker, module] = [this.worker, compiled];
    return new Promise((resolve, reject) => {
      const fail = (cause: string): void => {
        // After a crash, the module's memory cannot be trusted with the next file.
        worker.terminate();
        this.worker = undefined;
        reject(new Error(cause));
      };
      signal.onabort = () => fail("it was cancelled");
      worker.onerror = () => fail("the file reader could not be started; check the connection and try again");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("share" in data) this.onProgress?.(data.share);
        else if ("failure" in data && data.isRefusal) reject(new Refusal(data.failure));
        else if ("failure" in data) fail(data.failure);
        else {
          this.memory = data.memory;
          resolve(data.output as ReturnType<Jobs[Job]>);
        }
      };
      worker.postMessage({ module, job, input } satisfies Request);
    });
  }

  /** Also cancels the present job. */
  stop(): void {
    this.stopping.abort();
  }
}

/** Takes the bytes that the core makes of a model. */
export function writeGlb(model: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const worker = new FileWorker();
  return worker.run("writeGlb", model).finally(() => worker.stop());
}

/** A text file's contents, in whichever encoding it was saved. */
export function textOf(file: Blob): Promise<string> {
  const worker = new FileWorker();
  return worker.run("text", file).finally(() => worker.stop());
}
