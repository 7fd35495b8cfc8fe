/**
 * What the device keeps: an image of the store's SQLite file and the rows added since, the proof's
 * evidence, and a copy of whatever a restore has replaced. Each change is one transaction.
 */

import * as sharedEvidence from "../../page/proof/storage.js";
import { answer, Database, under } from "./database.js";

/** @import { Stores } from "./database.js" */
/** @typedef {[game: string, lines: string[]][]} Evidence */
/** @typedef {[kind: string, time: number, games: number]} Copy The key of a replaced state's file. */

const [EVIDENCE, COPY] = ["evidence", "copy"];
/**
 * Set once all the evidence is here. Earlier builds left theirs in the page's own database, which
 * the whole origin shares, so that is read and never changed.
 */
const SELF_CONTAINED = "self-contained";

/** Another tab has opened the store since this one did, or the site's data has been cleared. */
export class Superseded extends Error {}

export class Storage {
  /** Whoever opened the store last has its own mark in it, and nobody else may write. */
  #mark = crypto.randomUUID();
  #database = new Database();

  /** @returns {Promise<{image: Uint8Array, rows: string[]}>} */
  open() {
    return this.#database.transact("strict", async (stores) => {
      stores.state.put(this.#mark, "writer");
      const image = await answer(stores.state.get("image"));
      const rows = await answer(stores.rows.getAll());
      if (!image && !rows.length) stores.state.put(true, SELF_CONTAINED);
      return { image: image ?? new Uint8Array(), rows };
    });
  }

  /**
   * @param {string} rows
   * @param {number} position Of the last of them.
   */
  append(rows, position) {
    return this.#change("strict", (stores) => stores.rows.add(rows, position));
  }

  /**
   * @param {Uint8Array} image
   * @param {number} position It takes the place of the rows up to here.
   */
  replace(image, position) {
    return this.#change("strict", ({ state, rows }) => {
      state.put(image, "image");
      rows.delete(IDBKeyRange.upperBound(position));
    });
  }

  /** @type {typeof sharedEvidence} */
  evidence = {
    load: async (game) => {
      const [batches, isAll] = await this.#database.transact("relaxed", ({ state }) =>
        Promise.all([answer(state.getAll(under(EVIDENCE, game))), answer(state.get(SELF_CONTAINED))]),
      );
      return [isAll ? [] : await sharedEvidence.load(game), ...batches].flat();
    },
    append: (game, lines) =>
      this.#change("relaxed", async ({ state }) => {
        state.add(lines, [EVIDENCE, game, await answer(state.count(under(EVIDENCE, game)))]);
      }),
  };

  /**
   * Replace the games and their evidence. Nothing more can be written until the next `open`.
   * @param {{image: Uint8Array, evidence: Evidence}} restored
   * @param {{file: Uint8Array, games: number}} replaced It is kept as a copy.
   * @param {Copy} [source] The copy that is restored, and so need be kept no longer.
   */
  restore({ image, evidence }, replaced, source) {
    return this.#change("strict", ({ state, rows }) => {
      if (source) state.delete(source);
      state.add(replaced.file, [COPY, Date.now(), replaced.games]);
      state.put(image, "image");
      rows.clear();
      state.delete(under(EVIDENCE));
      for (const [game, lines] of evidence) state.add(lines, [EVIDENCE, game, 0]);
      state.put(true, SELF_CONTAINED);
      state.delete("writer");
    });
  }

  /** The latest first. */
  async copies() {
    const list = (/** @type {Stores} */ { state }) => answer(state.getAllKeys(under(COPY)));
    return /** @type {Copy[]} */ (await this.#database.transact("relaxed", list)).reverse();
  }

  /** @type {(copy: Copy) => Promise<Uint8Array>} */
  readCopy(copy) {
    return this.#database.transact("relaxed", ({ state }) => answer(state.get(copy)));
  }

  /** @param {Copy} copy */
  deleteCopy(copy) {
    return this.#change("strict", ({ state }) => state.delete(copy));
  }

  /**
   * @param {"strict" | "relaxed"} durability
   * @param {(stores: Stores) => unknown} write
   */
  #change(durability, write) {
    return this.#database.transact(durability, async (stores) => {
      if ((await answer(stores.state.get("writer"))) !== this.#mark) throw new Superseded();
      await write(stores);
    });
  }
}
