/** A game's record and its hash chain, as docs/record.md specifies them. */

import { canonical, parse } from "./canonical.js";
import { sha256, toHex, utf8 } from "./sha256.js";

/**
 * @typedef {object} Moved
 * @property {"moved"} kind
 * @property {string} source
 * @property {string} target
 * @property {string[]} cards
 * @property {number} [source_slot]
 * @property {number} [target_slot]
 */

/**
 * @typedef {Moved
 *   | { kind: "dealt", round: number, cards: string[] }
 *   | { kind: "exchanged", there: Moved, back: Moved }
 *   | { kind: "shown", zone: string, slots: number[], cards: string[] }
 *   | { kind: "shuffled", zone: string, cards: string[] }
 *   | { kind: "scored", round: number, cards: string[][], scores: number[] }
 *   | { kind: "ended", winners: number[] }
 *   | { kind: "awarded", seats: number[], points: number, cards: string[] }
 *   | { kind: "won", seat: number }
 *   | { kind: "hidden" | "turned" | "noted" | "closed" | "told" }} Effect
 */

/**
 * @typedef {object} Start The first event's data.
 * @property {number} format
 * @property {number} shuffle
 * @property {string} variant
 * @property {string} title
 * @property {number} rules
 * @property {string} goal
 * @property {object} options
 * @property {string} seed
 * @property {string} commitment
 * @property {boolean} seeded
 * @property {string[]} stack
 * @property {{ game: string, version: number } | null} fork
 * @property {number[]} [teams]
 * @property {number} [starting_total]
 * @property {string[]} pack
 * @property {(string | null)[]} seats
 * @property {{ name: string, kind: string, each_seat: boolean, gaps?: boolean }[]} zones
 */

/**
 * @typedef {object} Line
 * @property {string} stream
 * @property {number} version
 * @property {string} type
 * @property {{ time: string, effects: Effect[], seat?: number, move?: string, name?: string,
 *   entropy?: string | null, format?: number }} data
 * @property {string} hash
 */

/** The record is not what it should be, first at `version`. */
export class Fault extends Error {
  /** @param {number} version */
  constructor(version) {
    super(`a fault at version ${version}`);
    this.version = version;
  }
}

/**
 * Do `step` for each item. Whatever it throws is a fault of that version: the record is the word
 * of a server that may be lying, about its shape as about anything else.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item, version: number) => Result} step
 */
export function eachVersion(items, step) {
  return items.map((item, index) => {
    try {
      return step(item, index + 1);
    } catch {
      throw new Fault(index + 1);
    }
  });
}

/**
 * @param {unknown} condition
 * @returns {asserts condition}
 */
export function ensure(condition) {
  if (!condition) throw new RangeError("the record does not hold together");
}

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * Throws a `Fault` at the first event with a field that a reader could not take for granted.
 * @param {Line[]} events
 * @param {Start} start
 */
export function checkFields(events, start) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  const isTextOrNull = (/** @type {unknown} */ value) => value === null || isText(value);
  const isSeat = (/** @type {unknown} */ seat) =>
    Number.isInteger(seat) && Number(seat) >= 0 && Number(seat) < start.seats.length;
  eachVersion(events, ({ type, data }) => {
    // A date that does not exist is refused, or comes back as another one.
    ensure(/^(?!0000)\d{4}-/.test(data.time));
    ensure(new Date(data.time).toISOString().replace(".000Z", "Z") === data.time);
    ensure(!data.time.includes("."));
    if (type === "started") {
      const { variant, title, rules, goal, seeded, options, stack, seats, fork } = start;
      ensure(isText(variant) && isText(title) && Number.isInteger(rules));
      ensure(["low", "high"].includes(goal) && typeof seeded === "boolean");
      ensure(options && typeof options === "object" && Array.isArray(stack) && seats.every(isTextOrNull));
      if (start.teams) ensure(start.teams.length === seats.length && start.teams.every(isSeat));
      ensure(!("starting_total" in start) || Number.isFinite(start.starting_total));
      if (fork !== null) {
        ensure(/^[0-9a-f]{16}$/.test(fork.game) && Number.isInteger(fork.version));
        ensure(fork.version > 0);
      }
    } else ensure(isSeat(data.seat));
    if (type === "played") ensure(isText(data.move));
    const leaves = data.name === null && data.entropy === null && !data.effects.length;
    if (type === "seated") ensure(leaves || (isText(data.name) && isTextOrNull(data.entropy)));
    const { format = start.format } = data;
    ensure([1, 2, 3].includes(format));
    for (const effect of data.effects) {
      const isNew = ["awarded", "closed", "told", "won"].includes(effect.kind);
      ensure(format > 2 || !(isNew || (effect.kind === "ended" && !effect.winners.length)));
      if (effect.kind === "won") ensure(isSeat(effect.seat));
      if (effect.kind === "awarded")
        ensure(Number.isFinite(effect.points) && effect.seats.length && effect.seats.every(isSeat));
      if (effect.kind === "scored") ensure(effect.scores.every(Number.isFinite));
      if (effect.kind === "ended") ensure(effect.winners.every(isSeat));
    }
  });
}

/**
 * The events of `game`, each tied by its hash to the one before. Throws a `Fault`.
 * @param {string} text
 * @param {string} game
 */
export function chained(text, game) {
  const lines = text.split("\n").filter((line) => line.trim());
  let previous = "";
  const events = eachVersion(lines, (line, expected) => {
    const event = /** @type {Line} */ (parse(line.trim()));
    const { data, stream, type, version } = event;
    previous = toHex(sha256(utf8(canonical({ data, previous, stream, type, version }))));
    ensure(stream === game && version === expected && event.hash === previous);
    ensure((version === 1 ? ["started"] : ["seated", "played", "resigned"]).includes(type));
    ensure(Array.isArray(data.effects));
    return event;
  });
  if (!events[0]) throw new Fault(1);
  return { events, start: /** @type {Start} */ (/** @type {unknown} */ (events[0].data)) };
}
