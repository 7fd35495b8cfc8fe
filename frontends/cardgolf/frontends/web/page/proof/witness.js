/** What this browser was told during a game, kept to hold against the record at its end. */

import { toHex } from "./sha256.js";

/** @typedef {(string | null)[]} Faces */
/** @typedef {{ zone: string, cards: readonly (string | null)[] }} Zone */
/** @typedef {[zone: string, cards: readonly (string | null)[]][]} Shown */

/**
 * @typedef {object} View The part of a view that the record can confirm.
 * @property {number} version
 * @property {number | null} seat
 * @property {boolean} over
 * @property {string} commitment
 * @property {string} receipt
 * @property {readonly Zone[]} zones
 * @property {readonly number[]} totals
 * @property {readonly number[]} winners
 * @property {{ seat?: number | null, move?: string | null, effects: readonly object[] }} last
 * @property {readonly Result[]} results
 */

/**
 * @typedef {object} Result
 * @property {number} round
 * @property {readonly (readonly string[])[]} cards
 * @property {readonly number[]} scores
 * @property {readonly Zone[]} zones
 */

/**
 * @typedef {{ kind: "entropy", version: number, commitment: string, entropy: string }
 *   | { kind: "view", zones: Shown, moved: Faces } & Omit<View, "zones" | "last" | "results">
 *   | { kind: "result", zones: Shown } & Omit<Result, "zones">
 *   | { kind: "move", version: number, seat: number | null, move: string }} Note
 * An entropy's `version` is that of the latest receipt held when it was made, or 0.
 */

/** @typedef {{ game: string, notes: Note[], receipt: string | null }} Testimony */
/** @typedef {Pick<Storage, "getItem" | "setItem" | "removeItem">} Shelf */

const INDEX = "proof";
/** Characters, for all earlier games together: the page's tokens share the browser's quota. */
const BUDGET = 1_000_000;

export class Witness {
  /** Whether all of it would outlast a reload. */
  stored = true;
  /** One line of JSON a note, oldest first. Notes are only added, so two tabs cannot clash. */
  #lines = /** @type {Set<string>} */ (new Set());
  #game;
  #storage;

  /**
   * @param {string} game
   * @param {Shelf | null} [storage]
   */
  constructor(game, storage = null) {
    this.#game = game;
    this.#storage = storage;
    this.#keep([]);
  }

  /**
   * Fresh entropy to take a seat with. It is made only now, so the seed cannot depend on it.
   * @param {string} commitment
   */
  entropy(commitment) {
    const entropy = toHex(crypto.getRandomValues(new Uint8Array(32)));
    const version = latest(this.testimony().notes)?.version ?? 0;
    this.#keep([{ kind: "entropy", version, commitment, entropy }]);
    return entropy;
  }

  /** @param {View} view A view of the game as it is played, not of a replay. */
  saw({ version, seat, over, commitment, receipt, zones, totals, winners, last, results }) {
    const cards = { zones: shown(zones), moved: faces(last.effects) };
    /** @type {Note[]} */
    const notes = [
      { kind: "view", version, seat, over, commitment, receipt, totals, winners, ...cards },
    ];
    if (last.move) notes.push({ kind: "move", version, seat: last.seat ?? null, move: last.move });
    for (const { round, cards, scores, zones } of results) {
      notes.push({ kind: "result", round, cards, scores, zones: shown(zones) });
    }
    this.#keep(notes);
  }

  /**
   * @param {Pick<View, "version" | "seat">} view The one that the move was made on.
   * @param {string} move One of that view's moves, which the server has accepted.
   */
  played({ version, seat }, move) {
    this.#keep([{ kind: "move", version: version + 1, seat, move }]);
  }

  /** @returns {Testimony} */
  testimony() {
    this.#keep([]);
    const notes = [...this.#lines].flatMap(read);
    return { game: this.#game, notes, receipt: latest(notes)?.receipt ?? null };
  }

  /** @param {Note[]} notes */
  #keep(notes) {
    for (const note of notes) this.#lines.add(JSON.stringify(note));
    try {
      if (!this.#storage) throw new TypeError("no storage");
      const key = `${INDEX}:${this.#game}`;
      const held = this.#storage.getItem(key)?.split("\n") ?? [];
      this.#lines = new Set([...held, ...this.#lines]);
      if (this.#lines.size > held.length) {
        if (!held.length) makeRoom(this.#storage, key);
        this.#storage.setItem(key, [...this.#lines].join("\n"));
      }
      this.stored = true;
    } catch {
      this.stored = false;
    }
  }
}

/**
 * Every face that some effects name, in order.
 * @param {readonly object[]} effects
 * @returns {Faces}
 */
export function faces(effects) {
  return effects.flatMap((effect) => {
    const { cards, there, back } = /** @type {{ cards?: Faces, there?: {}, back?: {} }} */ (effect);
    return there && back ? faces([there, back]) : (cards?.flat() ?? []);
  });
}

/**
 * @param {readonly Zone[]} zones
 * @returns {Shown}
 */
function shown(zones) {
  return zones.filter(({ cards }) => cards.some(Boolean)).map(({ zone, cards }) => [zone, cards]);
}

/** @param {Note[]} notes */
function latest(notes) {
  const views = notes.flatMap((note) => (note.kind === "view" ? [note] : []));
  return views.sort((one, other) => other.version - one.version)[0];
}

/**
 * @param {string} line
 * @returns {Note[]} Nothing for a damaged line, which is no fault of the server's.
 */
function read(line) {
  try {
    const note = /** @type {Note} */ (JSON.parse(line));
    return note.kind ? [note] : [];
  } catch {
    return [];
  }
}

/**
 * List a new game, and forget the oldest ones that are past the budget.
 * @param {Shelf} storage
 * @param {string} key
 */
function makeRoom(storage, key) {
  const kept = [key];
  let used = 0;
  for (const earlier of storage.getItem(INDEX)?.split("\n") ?? []) {
    used += storage.getItem(earlier)?.length ?? 0;
    if (used > BUDGET) storage.removeItem(earlier);
    else if (earlier !== key) kept.push(earlier);
  }
  storage.setItem(INDEX, kept.join("\n"));
}
