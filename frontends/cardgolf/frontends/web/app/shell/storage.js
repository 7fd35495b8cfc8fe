/**
 * The store in IndexedDB: an image of its SQLite file, and the rows that have been added since.
 * Each change is one transaction, and counts as made only once it is on the disk.
 */

import { NAME } from "./places.js";

const [STATE, ROWS] = ["state", "rows"];

/** Another tab has opened the store since this one did, or the site's data has been cleared. */
export class Superseded extends Error {}

export class Storage {
  /** Whoever opened the store last has its own mark in it, and nobody else may write. */
  #mark = crypto.randomUUID();
  /** @type {IDBDatabase | undefined} */
  #database;

  /** @returns {Promise<{image: Uint8Array, rows: string[]}>} */
  async open() {
    const transaction = await this.#begin();
    const image = transaction.objectStore(STATE).get("image");
    const rows = transaction.objectStore(ROWS).getAll();
    transaction.objectStore(STATE).put(this.#mark, "writer");
    await committed(transaction);
    return { image: image.result ?? new Uint8Array(), rows: rows.result };
  }

  /**
   * @param {string} rows
   * @param {number} position Of the last of them.
   */
  append(rows, position) {
    return this.#change((transaction) => transaction.objectStore(ROWS).add(rows, position));
  }

  /**
   * @param {Uint8Array} image
   * @param {number} position It takes the place of the rows up to here.
   */
  replace(image, position) {
    return this.#change((transaction) => {
      transaction.objectStore(STATE).put(image, "image");
      transaction.objectStore(ROWS).delete(IDBKeyRange.upperBound(position));
    });
  }

  /** @param {(transaction: IDBTransaction) => unknown} write */
  async #change(write) {
    const transaction = await this.#begin();
    const writer = transaction.objectStore(STATE).get("writer");
    await new Promise((resolve, reject) => {
      writer.onsuccess = () => {
        try {
          if (writer.result !== this.#mark) throw new Superseded();
          write(transaction);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      committed(transaction).then(resolve, reject);
    });
  }

  /** Safari may drop the connection of a page that sleeps, so it is made again when it fails. */
  async #begin() {
    const begin = (/** @type {IDBDatabase} */ database) =>
      database.transaction([STATE, ROWS], "readwrite", { durability: "strict" });
    try {
      if (this.#database) return begin(this.#database);
    } catch {
      this.#database?.close();
    }
    return begin((this.#database = await connect()));
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () =>
      [STATE, ROWS].forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
