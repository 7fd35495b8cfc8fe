/** Which card on the screen is which, from one view to the next, so that each can be followed. */

import { Card, GAP } from "./card.js";

/** @import { Effect, Moved, Zone } from "../types.js" */
/** @typedef {Map<string, Card[]>} Lying The cards of each zone. */

/**
 * Move cards as the effects say.
 * @param {Lying} lying
 * @param {Effect[]} effects
 * @param {Zone[]} zones
 * @returns {Card[]} Those that moved, in order.
 */
export function follow(lying, effects, zones) {
  const cardsOf = (/** @type {string} */ zone) => lying.get(zone) ?? [];
  /** @type {(move: Moved, face: string | null) => number} */
  const find = ({ source, source_slot: slot }, face) => {
    const inHand = zones.some((zone) => zone.zone === source && zone.kind === "hand");
    const named = inHand ? cardsOf(source).findLastIndex((card) => card.face === face) : -1;
    return named >= 0 ? named : (slot ?? cardsOf(source).length) - 1;
  };
  // In these, a card that leaves keeps the others in their slots.
  const gapped = new Set(zones.flatMap(({ zone, cards }) => (cards.includes(GAP) ? zone : [])));
  /** @type {Card[]} */
  const moved = [];
  for (const effect of effects) {
    if (effect.kind === "moved") {
      for (const face of effect.cards) {
        const left = gapped.has(effect.source) ? [Object.assign(new Card(), { face: GAP })] : [];
        const [card = new Card()] = cardsOf(effect.source).splice(find(effect, face), 1, ...left);
        const target = cardsOf(effect.target);
        const index = (effect.target_slot ?? target.length + 1) - 1;
        target.splice(index, target[index]?.face === GAP ? 1 : 0, card);
        lying.set(effect.target, target);
        card.face = face;
        moved.push(card);
      }
    } else if (effect.kind === "exchanged") {
      const ends = [effect.there, effect.back].map((move) => {
        const [cards, index] = [cardsOf(move.source), find(move, move.cards[0])];
        return { cards, index, card: cards[index] ?? new Card(), face: move.cards[0] };
      });
      ends.forEach(({ card, face }, n) => {
        ends[1 - n].cards[ends[1 - n].index] = card;
        card.face = face;
        moved.push(card);
      });
    }
  }
  return [...new Set(moved)];
}

/**
 * The view has the last word: whatever was followed, the table ends up as it says.
 * @param {Lying} lying
 * @param {Zone[]} zones
 * @returns {Lying}
 */
export function settle(lying, zones) {
  return new Map(
    zones.map(({ zone, kind, cards: faces }) => {
      const spare = [...(lying.get(zone) ?? [])];
      const same = faces.map((face) => {
        const index = kind === "hand" ? spare.findIndex((card) => card.face === face) : -1;
        return index < 0 ? undefined : spare.splice(index, 1)[0];
      });
      const cards = faces.map((face, n) =>
        Object.assign(same[n] ?? spare.shift() ?? new Card(), { face }),
      );
      return [zone, cards];
    }),
  );
}
