/** The middle of the table: the variant's own rows, a trick among its players, and the rest in a line. */

import { COUNTER, countersHeight, seatBlock } from "./seats.js";
import { CAPTION, EDGE, FINGER, placed, shape, strip, sum, TALL } from "./shapes.js";

/** @import { Block, Laid } from "./shapes.js" */
/** @import { Seat } from "./seats.js" */

/** The least room for a player at the side of the table. */
const FLANK = 84;

/**
 * Shared zones in a line, narrowed if need be so that a short row of cards does not wrap.
 * @param {Laid[]} zones
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
export function lineBlock(zones, w, room) {
  const cardsWide = sum(
    zones.map((z) => (z.kind === "pile" ? 1 : z.columns || Math.min(z.cards.length, 5) || 1)),
  );
  const narrowed = Math.floor(room / (cardsWide * 1.12 + zones.length * 0.2));
  const cards = strip(zones, Math.min(w, Math.max(narrowed, FINGER)), room, true);
  const air = w * 0.1;
  return {
    fits: cards.fits,
    h: air + cards.h + CAPTION.h,
    lay: (plan, x, y) => cards.lay(plan, x, y + air),
  };
}

/**
 * A row that the variant has declared, in cells of one width. A fan runs on into a space.
 * @param {(Laid | undefined)[]} row
 * @param {number} columns Of the widest row.
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
export function declaredBlock(row, columns, w, room) {
  const cell = Math.min(room / columns, w * 1.2);
  const shapes = (/** @type {number} */ depth) =>
    row.map((zone, n) => {
      const spaces = n + 1 < row.length && !row[n + 1] ? 1 : 0;
      return zone && shape(zone, w, w + spaces * cell, false, depth);
    });
  const h = Math.max(...shapes(0).map((each) => each?.h ?? 0));
  return {
    h,
    fits: cell >= w + 2 && shapes(0).every((each) => each?.tidy ?? true),
    stretches: row.some((zone) => zone?.look === "down"),
    lay(plan, x, y, more = 0) {
      const left = x + (room - cell * columns + cell - w) / 2;
      shapes(h + more).forEach((each, n) => {
        const zone = row[n];
        if (zone && each) plan.places.set(zone.zone, placed(each, left + n * cell, y));
      });
    },
  };
}

/**
 * The table's own counters, such as the trumps or the pot.
 * @param {string[]} counters
 * @param {number} room
 * @returns {Block}
 */
export function countersBlock(counters, room) {
  const h = Math.max(countersHeight(counters, room * 0.85, 0), COUNTER.h) + 3;
  return { h, fits: true, lay: (plan, x, y) => (plan.counters = { x, y, w: room, h }) };
}

/**
 * Each card lies towards its player. While there are none, the `others` lie in their place.
 * @param {{trick: Laid, others: Laid[], order: number[], flanks: Seat[]}} table `order` starts with the near seat.
 * @param {number} most The width of a card, if there is room.
 * @param {number} room
 * @returns {Block}
 */
export function trickBlock({ trick, others, order, flanks }, most, room) {
  const [near, ...rivals] = order;
  const sides = rivals.length > 1 ? [rivals[0], rivals[rivals.length - 1]] : [];
  const far = rivals.filter((seat) => !sides.includes(seat));
  const flank = flanks.length ? Math.max(FLANK, Math.min(room * 0.2, 190)) : 0;
  const across = sides.length + Math.max(far.length, 1);
  const w = Math.min(most, (room - 2 * flank - EDGE) / across / 1.06);
  const [step, tall] = [w * 1.06, w * TALL];
  const seats = flanks.map((seat) => seatBlock(seat, Math.min(w * 0.55, flank / 2.6), flank, false));
  const line = others.length ? lineBlock(others, w, room - 2 * flank) : null;
  const cross = 2 * tall + step - w;
  const h = Math.max(cross, line?.h ?? 0, ...seats.map((seat) => seat.h));
  const inset = Math.max(0, (room - across * step) / 2 - flank - w * 0.6);
  /** From the centre. @type {(seat: number | null) => number[]} */
  const towards = (seat) => {
    const side = sides.indexOf(seat ?? -1);
    if (side >= 0) return [((side - 0.5) * (across - 1)) * step, 0];
    if (seat === near || seat === null) return [0, (cross - tall) / 2];
    return [(far.indexOf(seat) - (far.length - 1) / 2) * step, (tall - cross) / 2];
  };
  return {
    h,
    fits: seats.every((seat) => seat.fits) && (line?.fits ?? true),
    lay(plan, x, y) {
      const [left, top] = [x + (room - w) / 2, y + (h - tall) / 2];
      const cards = (trick.played_by ?? []).map((seat, n, all) => {
        const [dx, dy] = towards(seat);
        const earlier = all.slice(0, n).filter((other) => other === seat).length;
        return { x: left + dx + earlier * w * 0.3, y: top + dy, w, h: tall };
      });
      plan.places.set(trick.zone, { box: { x: left, y: top, w, h: tall }, cards });
      line?.lay(plan, x + flank, y + (h - line.h) / 2);
      seats.forEach((seat, n) =>
        seat.lay(plan, n ? x + room - flank - inset : x + inset, y + (h - seat.h) / 2),
      );
    },
  };
}
