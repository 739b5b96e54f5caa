// The user's files in IndexedDB, as they came. They are read again on each visit, so no release outdates them.

import type { FileRef } from "../pkg/footwork.js";
import type { Part } from "./pile.ts";

const DATABASE = "footwork";
const TABLE = "files";
/** Some browsers never answer when storage is blocked. */
const PATIENCE_MS = 5000;

export interface Kept {
  file: FileRef;
  parts: Part[];
  /** Milliseconds since 1970. */
  added: number;
}

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: "file.hash" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE_MS);
  });
}

/** A full store fails only when the transaction ends, so that is waited for. */
async function transact<T>(mode: IDBTransactionMode, ask: (table: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const database = await open();
  return new Promise<T>((resolve, reject) => {
    const transaction = database.transaction(TABLE, mode);
    const request = ask(transaction.objectStore(TABLE));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** The earliest first. A blocked store has none, and says so when a file is next put in it. */
export async function keptFiles(): Promise<Kept[]> {
  const kept = await transact<Kept[]>("readonly", (table) => table.getAll()).catch(() => []);
  return kept.sort((a, b) => a.added - b.added);
}

/** Returns why the file was not stored, if it was not, as the start of a sentence. */
export async function keep(file: FileRef, parts: Part[]): Promise<string | undefined> {
  try {
    await transact("readwrite", (table) => table.put({ file, parts, added: Date.now() } satisfies Kept));
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `This browser's storage is ${isFull ? "full" : "blocked"}`;
  }
}

export async function forget(file: FileRef): Promise<void> {
  await transact("readwrite", (table) => table.delete(file.hash ?? "")).catch(() => undefined);
}
