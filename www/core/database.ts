// One of the browser's IndexedDB databases, which may be blocked or full.

import { refusalOf } from "./storage.ts";

/** Some browsers never answer when storage is blocked. */
const PATIENCE_MS = 5000;

export class Database {
  private connection: Promise<IDBDatabase> | undefined;

  /** `tables` gives each table's key path. Another table needs another database: an open tab would block an upgrade. */
  constructor(
    private readonly name: string,
    private readonly tables: Record<string, string | string[]>,
  ) {}

  /** The connection is kept, so that a write can still be sent while the page is closing. */
  connect(): Promise<IDBDatabase> {
    this.connection ??= new Promise<IDBDatabase>((resolve, reject) => {
      const request = indexedDB.open(this.name, 1);
      request.onupgradeneeded = () => {
        for (const [table, keyPath] of Object.entries(this.tables))
          request.result.createObjectStore(table, { keyPath });
      };
      request.onsuccess = () => {
        const drop = (): void => {
          request.result.close();
          this.connection = undefined;
        };
        resolve(Object.assign(request.result, { onclose: drop, onversionchange: drop }));
      };
      request.onerror = () => reject(request.error);
      setTimeout(reject, PATIENCE_MS);
    }).catch((error) => {
      this.connection = undefined;
      throw error;
    });
    return this.connection;
  }

  async read<T>(table: string, keys?: IDBKeyRange | IDBValidKey): Promise<T[]> {
    const request = (await this.connect()).transaction(table).objectStore(table).getAll(keys);
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  }

  /** All or nothing. Returns why it was not stored, if it was not, as the start of a sentence. */
  async write(change: (table: (name: string) => IDBObjectStore) => void): Promise<string | undefined> {
    try {
      const transaction = (await this.connect()).transaction(Object.keys(this.tables), "readwrite");
      change((name) => transaction.objectStore(name));
      transaction.commit();
      // A full store fails only when the transaction ends.
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      return undefined;
    } catch (error) {
      return refusalOf(error);
    }
  }
}
