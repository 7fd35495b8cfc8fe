/** What this browser was told during a game, kept to hold against the record at its end. */

import { toHex } from "./sha256.js";
import * as browserStorage from "./storage.js";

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
 *   | { kind: "move", version: number, seat: number | null, move: string }} Entry
 * An entropy's `version` is that of the latest receipt held when it was made, or 0.
 */

/**
 * @typedef {object} Seen
 * @property {string} game
 * @property {Entry[]} entries Oldest first.
 * @property {string | null} receipt The latest.
 * @property {boolean} stored Whether all of it would outlast a reload.
 */

/** @type {Map<string, SeenLog>} */
const logs = new Map();
let logStorage = browserStorage;

/**
 * For a back end that keeps the evidence with its games. Call it before any log is made.
 * @param {typeof browserStorage} storage
 */
export const keepLogsIn = (storage) => void (logStorage = storage);

/** A game's one log in this page, which may have only the page's memory. @param {string} game */
export function seenLog(game) {
  const log = logs.get(game) ?? new SeenLog(game, logStorage);
  logs.set(game, log);
  return log;
}

/** A game's log as it is stored, with whatever could not be. @param {string} game */
export const seenLines = (game) => (logs.get(game) ?? new SeenLog(game, logStorage)).lines();

/** Adding to the log never waits for the storage, and never fails. */
export class SeenLog {
  /** A line of JSON for each entry. Entries are only added, so two tabs cannot clash. */
  #lines = /** @type {Set<string>} */ (new Set());
  /** @type {Promise<unknown>[]} */
  #writes = [];
  #stored = true;
  #game;
  #storage;
  #earlier;

  /**
   * @param {string} game
   * @param {typeof browserStorage} storage
   */
  constructor(game, storage) {
    this.#game = game;
    this.#storage = storage;
    this.#earlier = this.#load().then((lines) => new Set(lines));
  }

  /**
   * Fresh entropy to take a seat with. It is made only now, so the seed cannot depend on it.
   * @param {string} commitment
   */
  entropy(commitment) {
    const entropy = toHex(crypto.getRandomValues(new Uint8Array(32)));
    const version = latest([...this.#lines].flatMap(parse))?.version ?? 0;
    this.#add([{ kind: "entropy", version, commitment, entropy }]);
    return entropy;
  }

  /** @param {View} view A view of the game as it is played, not of a replay. */
  saw({ version, seat, over, commitment, receipt, zones, totals, winners, last, results }) {
    const cards = { zones: shown(zones), moved: faces(last.effects) };
    /** @type {Entry[]} */
    const entries = [
      { kind: "view", version, seat, over, commitment, receipt, totals, winners, ...cards },
    ];
    if (last.move)
      entries.push({ kind: "move", version, seat: last.seat ?? null, move: last.move });
    for (const { round, cards, scores, zones } of results) {
      entries.push({ kind: "result", round, cards, scores, zones: shown(zones) });
    }
    this.#add(entries);
  }

  /**
   * @param {Pick<View, "version" | "seat">} view The one that the move was made on.
   * @param {string} move One of that view's moves, which the server has accepted.
   */
  played({ version, seat }, move) {
    this.#add([{ kind: "move", version: version + 1, seat, move }]);
  }

  /** What this page, other tabs and earlier visits have added. */
  async lines() {
    await Promise.all(this.#writes.splice(0));
    return [...new Set([...(await this.#load()), ...this.#lines])];
  }

  /** @returns {Promise<Seen>} */
  async read() {
    const entries = (await this.lines()).flatMap(parse);
    const receipt = latest(entries)?.receipt ?? null;
    return { game: this.#game, entries, receipt, stored: this.#stored };
  }

  #load() {
    return this.#storage.load(this.#game).catch(() => {
      this.#stored = false;
      return [];
    });
  }

  /** @param {Entry[]} entries */
  #add(entries) {
    const lines = entries.map((entry) => JSON.stringify(entry)).filter((l) => !this.#lines.has(l));
    for (const line of lines) this.#lines.add(line);
    const write = this.#earlier.then((earlier) => {
      const fresh = lines.filter((line) => !earlier.has(line));
      return fresh.length ? this.#storage.append(this.#game, fresh) : undefined;
    });
    this.#writes.push(write.catch(() => (this.#stored = false)));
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

/** @param {Entry[]} entries */
function latest(entries) {
  const views = entries.flatMap((entry) => (entry.kind === "view" ? [entry] : []));
  return views.sort((one, other) => other.version - one.version)[0];
}

/**
 * @param {string} line
 * @returns {Entry[]} Nothing for a damaged line, which is no fault of the server's.
 */
function parse(line) {
  try {
    const entry = /** @type {Entry} */ (JSON.parse(line));
    return entry.kind ? [entry] : [];
  } catch {
    return [];
  }
}
