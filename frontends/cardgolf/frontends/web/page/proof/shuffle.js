/** All that comes from a game's seed. docs/record.md specifies it, with test vectors. */

import { fromHex, hmac, sha256, toHex, utf8 } from "./sha256.js";

const WORDS = 65536;

/** @type {(seed: string, label: string) => Uint8Array} */
const derive = (seed, label) => hmac(fromHex(seed), utf8(label));

/** @param {string} seed */
export const commitment = (seed) => toHex(derive(seed, "commitment"));

/** @type {(seed: string, game: string, version: number, hash: string) => string} */
export const receipt = (seed, game, version, hash) =>
  `${game}:${version}:${toHex(derive(seed, `receipt:${hash}`))}`;

/** @type {(seed: string, entropy: string[]) => Uint8Array} */
export const shuffleKey = (seed, entropy) =>
  derive(seed, ["shuffle", ...entropy.map((text) => toHex(sha256(utf8(text))))].join(":"));

/**
 * The cards from bottom to top. Shuffle 0 opens a round; its reshuffles count from 1.
 * @param {Uint8Array} key
 * @param {string[]} cards
 * @param {number} round
 * @param {number} number
 * @param {string[]} stack The cards that come off first, in order.
 */
export function shuffled(key, cards, round, number, stack = []) {
  if (cards.length > WORDS) throw new RangeError("too many cards to shuffle");
  const pile = sorted(cards);
  for (const card of stack) {
    if (!pile.includes(card)) throw new RangeError("a stacked card is not in the pack");
    pile.splice(pile.indexOf(card), 1);
  }
  let last = pile.length - 1;
  for (let block = 0; last > 0; block++) {
    const words = new DataView(hmac(key, utf8(`${round}:${number}:${block}`)).buffer);
    for (let at = 0; at < words.byteLength && last > 0; at += 2) {
      const [word, choices] = [words.getUint16(at), last + 1];
      if (word >= WORDS - (WORDS % choices)) continue; // it would favour low picks
      const pick = word % choices;
      [pile[last], pile[pick]] = /** @type {[string, string]} */ ([pile[pick], pile[last]]);
      last--;
    }
  }
  return [...pile, ...[...stack].reverse()];
}

/**
 * By UTF-8 bytes. JavaScript's own order differs from that beyond U+FFFF.
 * @param {string[]} cards
 */
export function sorted(cards) {
  const keyed = cards.map((card) => ({ card, key: toHex(utf8(card)) }));
  keyed.sort((one, other) => Number(one.key > other.key) - Number(one.key < other.key));
  return keyed.map(({ card }) => card);
}
