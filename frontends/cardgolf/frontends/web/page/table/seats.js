/** The room for one seat: its cards, its name plate and its counters. */

import { EDGE, isBlind, isFan, ownedBy, strip } from "./shapes.js";

/** @import { Block, Laid } from "./shapes.js" */
/** @typedef {{seat: number, zones: Laid[], counters: string[]}} Seat */

/** The least room for a name plate above or below the cards, and for one beside them. */
export const PLATE = { w: 68, h: 32 };
const BESIDE = { w: 78, h: 96 };
/** A counter's line, its padding and each of its letters, in a wide font. */
export const COUNTER = { h: 17, w: 12, letter: 7 };
/** The room that a plate's pill takes when counters follow it on the same line. */
const PILL = 170;

/** @type {(zones: Laid[], seat: number, counters: string[]) => Seat} */
export const seated = (zones, seat, counters) => ({ seat, zones: ownedBy(zones, seat), counters });

/**
 * The height that counters take under a plate. They stand beside it if they all can.
 * @param {string[]} counters
 * @param {number} room
 */
export function countersHeight(counters, room, taken = PILL) {
  const widths = counters.map((text) => COUNTER.w + COUNTER.letter * text.length);
  if (!widths.length || widths.reduce((a, b) => a + b, taken) <= room) return 0;
  let [lines, left] = [0, 0];
  for (const width of widths) [lines, left] = width > left ? [lines + 1, room - width] : [lines, left - width];
  return lines * COUNTER.h;
}

/**
 * A seat's cards, with its name plate beside them if there is room, or else on the outer side.
 * @param {Seat} sitter
 * @param {number} w
 * @param {number} room
 * @param {boolean} near
 * @returns {Block}
 */
export function seatBlock({ seat, zones, counters }, w, room, near) {
  const apart = near ? 0 : Math.max(EDGE, w * 0.4 - 2);
  const cards = seatCards(zones, w, room - apart, near, near);
  const margin = (room - cards.w) / 2;
  const beside = !zones.some(isFan) && !counters.length && margin >= BESIDE.w && cards.h >= BESIDE.h;
  const span = counters.length ? room - 4 : Math.min(room - 4, Math.max(cards.w + EDGE, 260));
  const high = PLATE.h + countersHeight(counters, span);
  return {
    h: cards.h + (beside ? 0 : high + (near ? EDGE : 0)),
    fits: cards.fits && room >= PLATE.w,
    wraps: cards.wraps,
    lay(plan, x, y) {
      cards.lay(plan, x + apart / 2, y + (beside || near ? 0 : high));
      const side = Math.min(margin, 130);
      const plate = beside
        ? { x: x + margin - side - 4, y, w: side, h: cards.h }
        : { x: x + (room - span) / 2, y: near ? y + cards.h + EDGE + 4 : y, w: span, h: high - 4 };
      plan.plates.set(seat, { ...plate, beside });
    },
  };
}

/**
 * To save height, a rival who sits alone across the table has a closed hand beside the plate.
 * @param {Seat} sitter
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
export function facingBlock({ seat, zones, counters }, w, room) {
  const cards = strip(zones, w, w * 2.3, false);
  const span = Math.min(room - w * 2.3 - EDGE, PILL + EDGE);
  const high = PLATE.h - 4 + countersHeight(counters, span);
  const [h, left] = [Math.max(cards.h, high), (room - span - EDGE - w * 2.3) / 2];
  return {
    h,
    fits: cards.fits && span >= PILL && zones.every(isBlind),
    lay(plan, x, y) {
      plan.plates.set(seat, { x: x + left, y: y + (h - high) / 2, w: span, h: high, beside: false });
      cards.lay(plan, x + left + span + EDGE, y + (h - cards.h) / 2);
    },
  };
}

/**
 * A hand has a line to itself, and the seat's other cards lie before it, towards the middle.
 * @param {Laid[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked
 * @param {boolean} near
 * @returns {ReturnType<typeof strip>}
 */
export function seatCards(zones, w, room, picked, near) {
  const main = zones.find((zone) => zone.kind === "hand");
  const others = zones.filter((zone) => zone !== main);
  const inLine = !near && main && isBlind(main) && room > 7 * w;
  if (!main || !others.length || inLine) return strip(zones, w, room, picked);
  const tapped = picked && others.some((zone) => zone.tapped);
  const lines = [strip([main], w, room, picked), strip(others, w, room, tapped)];
  const [upper, lower] = near ? lines.reverse() : lines;
  const gap = w * 0.14;
  return {
    w: Math.max(upper.w, lower.w),
    h: upper.h + gap + lower.h,
    fits: upper.fits && lower.fits,
    wraps: upper.wraps + lower.wraps,
    lay(plan, x, y) {
      upper.lay(plan, x, y);
      lower.lay(plan, x, y + upper.h + gap);
    },
  };
}
