/** One event may end a round and deal the next. A screen shows that as separate acts. */

/** @import { Effect, Result, View, Zone } from "../types.js" */

/**
 * @typedef {object} Act
 * @property {View} view
 * @property {Effect[]} effects What happens on the table.
 * @property {Zone[]} zones How the table is left.
 * @property {string[]} told
 * @property {Result} [result] If the act is a showdown.
 */

/**
 * @param {View} view
 * @returns {Act[]} Each showdown, and then, unless the game ended in one, the table as it stands.
 */
export function actsOf(view) {
  const { effects, told } = view.last;
  // The sentences end with one for each of these effects.
  const milestones = effects.filter(({ kind }) => ["scored", "dealt", "ended"].includes(kind));
  let next = told.length - milestones.length;
  /** @type {Act[]} */
  const acts = [{ view, effects: [], zones: view.zones, told: told.slice(0, next) }];
  for (const effect of effects) {
    if (effect.kind === "dealt" && acts[acts.length - 1].result)
      acts.push({ view, effects: [], zones: view.zones, told: [] });
    const act = acts[acts.length - 1];
    act.effects.push(effect);
    if (effect.kind === "dealt") act.told.push(told[next]);
    if (effect.kind === "scored") {
      act.result = view.results[effect.round - 1];
      act.zones = act.result.zones.map((zone) => byParts(zone, view.results[effect.round - 1]));
    }
    if (milestones.includes(effect)) next++;
  }
  return acts;
}

/**
 * Where a seat's scored cards lie: in its first grid or hand.
 * @param {Zone[]} zones
 * @param {number | null} seat
 */
export const mainZone = (zones, seat) =>
  zones.find((zone) => seat !== null && zone.seat === seat && ["grid", "hand"].includes(zone.kind));

/**
 * A hand is laid down with the cards that count together side by side.
 * @param {Zone} zone
 * @param {Result} result
 */
function byParts(zone, result) {
  const { seat } = zone;
  if (seat === null || zone.kind !== "hand" || zone !== mainZone(result.zones, seat)) return zone;
  const counted = result.parts[seat].flatMap((part) => part.slots);
  const slots = new Set([...counted, ...result.cards[seat].map((_, n) => n + 1)]);
  return { ...zone, cards: [...slots].map((slot) => result.cards[seat][slot - 1]) };
}
