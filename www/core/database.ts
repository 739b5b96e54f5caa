// One of the browser's IndexedDB databases, which may be blocked or full.

import { refusalOf } from "./storage.ts";

/** Some browsers never answer when storage is blocked, but a busy machine may take seconds to. */
const PATIENCE_MS = 15_000;

type Keys = IDBKeyRange | IDBValidKey | undefined;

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

  async read<T>(table: string, keys?: Keys): Promise<T[]> {
    const [records] = await this.readTogether<[T[]]>([table, keys]);
    return records;
  }

  /** In one transaction, so that no write comes between the tables. */
  async readTogether<T extends unknown[][]>(...wanted: [table: string, keys: Keys][]): Promise<T> {
    const transaction = (await this.connect()).transaction(wanted.map(([table]) => table));
    const requests = wanted.map(([table, keys]) => transaction.objectStore(table).getAll(keys));
    await ended(transaction);
    return requests.map(({ result }) => result) as T;
  }

  /** All or nothing. Returns why it was not stored, if it was not, as the start of a sentence. */
  async write(change: (table: (name: string) => IDBObjectStore) => void): Promise<string | undefined> {
    try {
      const transaction = (await this.connect()).transaction(Object.keys(this.tables), "readwrite");
      change((name) => transaction.objectStore(name));
      transaction.commit();
      // A full store fails only when the transaction ends.
      await ended(transaction);
      return undefined;
    } catch (error) {
      return refusalOf(error);
    }
  }
}

function ended(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
