// Starts the file worker and hands it jobs.

import moduleUrl from "../pkg/footwork_worker_bg.wasm?url";
import type { Jobs, Reply, Request } from "./files.worker.ts";
import workerUrl from "./files.worker.ts?worker&url";

/** A fault of the file itself, which trying again will not cure. */
export class Refusal extends Error {}

const SCRIPT = new URL(workerUrl, import.meta.url);
const MODULE = new URL(moduleUrl, import.meta.url);

/** The worker's module, and the address of a copy of its script. */
let reader: { module: WebAssembly.Module; copy: string } | undefined;
/** A host's policy may forbid the copy, so it is used only from another origin, or once the script itself has gone. */
let needsCopy = SCRIPT.origin !== location.origin;

async function download(url: URL, signal?: AbortSignal): Promise<ArrayBuffer> {
  const response = await fetch(url, { signal }).catch(() => undefined);
  signal?.throwIfAborted();
  if (!response?.ok) throw new Error("the file reader could not be downloaded; check the connection and try again");
  return response.arrayBuffer();
}

/** Downloads the worker once, and keeps it for as long as the tab is open. */
export async function fetchReader(signal?: AbortSignal): Promise<NonNullable<typeof reader>> {
  if (reader) return reader;
  // In development the script is not bundled, and its imports lead from its own address.
  const source = import.meta.env.DEV ? `import ${JSON.stringify(SCRIPT.href)};` : download(SCRIPT, signal);
  const [bytes, script] = await Promise.all([download(MODULE, signal), source]);
  const module = await WebAssembly.compile(bytes);
  reader ??= { module, copy: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
  return reader;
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
    const { module, copy } = await fetchReader(signal);
    signal.throwIfAborted();
    this.worker ??= new Worker(needsCopy ? copy : SCRIPT, { type: "module" });
    const { worker } = this;
    const isCopy = needsCopy;
    return new Promise((resolve, reject) => {
      const discard = (): void => {
        worker.terminate();
        this.worker = undefined;
      };
      const fail = (cause: string): void => {
        // After a crash, the module's memory cannot be trusted with the next file.
        discard();
        reject(new Error(cause));
      };
      signal.onabort = () => fail("it was cancelled");
      worker.onerror = () => {
        if (isCopy) return fail("the file reader could not be started; check the connection and try again");
        discard();
        needsCopy = true;
        resolve(this.run(job, input));
      };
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
