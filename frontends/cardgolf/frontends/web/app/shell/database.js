/** The app's IndexedDB database, with promises. */

import { NAME } from "./places.js";

/** @typedef {{state: IDBObjectStore, rows: IDBObjectStore}} Stores */

const STORES = ["state", "rows"];

export class Database {
  /** @type {IDBDatabase | undefined} */
  #connection;

  /**
   * Do all of `work` or none of it.
   * @template Result
   * @param {"strict" | "relaxed"} durability Whether to wait until it is on the disk.
   * @param {(stores: Stores) => Result | Promise<Result>} work It may wait only for `answer`.
   * @returns {Promise<Result>}
   */
  async transact(durability, work) {
    const transaction = await this.#begin(durability);
    const [state, rows] = STORES.map((name) => transaction.objectStore(name));
    return new Promise((resolve, reject) => {
      const result = (async () => work({ state, rows }))();
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
      result
        .catch((error) => {
          reject(transaction.error ?? error);
          transaction.abort();
        })
        .catch(() => {}); // the browser had aborted it already
    });
  }

  /**
   * Safari may drop the connection of a page that sleeps, so it is made again when it fails.
   * @param {"strict" | "relaxed"} durability
   */
  async #begin(durability) {
    const begin = (/** @type {IDBDatabase} */ connection) =>
      connection.transaction(STORES, "readwrite", { durability });
    try {
      if (this.#connection) return begin(this.#connection);
    } catch {
      this.#connection?.close();
    }
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    return begin((this.#connection = await answer(request)));
  }
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Every key that is a list and starts with these parts. @param {string[]} parts */
export const under = (...parts) => IDBKeyRange.bound(parts, [...parts, []]);
