/** Where everything lies: plain geometry, for any zones, any number of seats and any screen. */

import { countersBlock, declaredBlock, lineBlock, trickBlock } from "./middle.js";
import { facingBlock, PLATE, seatBlock, seatCards, seated } from "./seats.js";
import { CAPTION, EDGE, FINGER, isDrawn, isFan, ownedBy, strip, sum } from "./shapes.js";

/** @import { Zone } from "../types.js" */
/** @import { Seat } from "./seats.js" */
/** @import { Block, Laid, Plan } from "./shapes.js" */
/**
 * @typedef {object} Table
 * @property {Laid[]} zones Those to be given room.
 * @property {string[][]} counters As they read, by seat.
 * @property {string[]} shared The table's own counters.
 * @property {(string | null)[][]} rows The variant's layout, if it has one.
 * @property {number} near The seat at the bottom.
 */

/** The widths that a card may have, widest first. */
const WIDTHS = Array.from({ length: 57 }, (_, n) => 124 - 2 * n);
/** A rival's card that is narrower than this is hard to read without enlarging it. */
const LEGIBLE = 30;
/** Cards wider than this have room enough for the piles to stay in the middle of the table. */
const CRAMPED = 60;

/**
 * Try each way to share out the room, and keep the best. The near seat's cards and the shared ones
 * must first be wide enough for a finger, then the rivals' to read, and then all as large as can be.
 * @param {Table} table
 * @param {number} width
 * @param {number} height
 * @param {Plan} [before] The plan until now, whose arrangement is not given up for a small gain.
 * @returns {Plan}
 */
export function layOut(table, width, height, before) {
  const { zones, counters, near } = table;
  const [wide, high] = [width - 2 * EDGE, height - 2 * EDGE];
  const order = counters.map((_, n) => (near + n) % counters.length);
  const [own, ...rivals] = order.map((seat) => seated(zones, seat, counters[seat]));
  const hasTrick = zones.some((zone) => zone.look === "trick");
  // Another player's hand is mostly backs, and need not be as large as a grid.
  const proportion = hasTrick ? 0.5 : own.zones.some(isFan) ? 0.7 : 1;
  // Round a trick, the next player sits on the left and the last on the right, if there is room.
  const ends = hasTrick && rivals.length > 1 ? [[rivals[0], rivals[rivals.length - 1]]] : [];
  // Columns grow, and their cards should not have to shrink as they do.
  const widest = zones.some((zone) => zone.look === "down") ? Math.max(high / 6, FINGER) : Infinity;
  let best = { merit: -Infinity, rows: /** @type {Block[]} */ ([]) };
  for (const flanks of [...ends, []]) {
    const farWays = farSides(rivals.filter((seat) => !flanks.includes(seat)), wide, hasTrick);
    for (const close of nearSides(table, own, order, flanks, wide, before?.sideBySide))
      for (const far of farWays) {
        const cap = hasTrick ? LEGIBLE : FINGER;
        if (close.w > widest || far.w > Math.max(close.w * proportion, Math.min(close.w, cap))) continue;
        // A table that cannot fit is still drawn, in the way that spills the least.
        const spill = Math.max(0, close.h + far.h - EDGE - high);
        const merit = close.merit + far.merit + flanks.length - 100 * spill;
        if (merit > best.merit) best = { merit, rows: [...far.rows, ...close.rows] };
      }
  }

  /** @type {Plan} */
  const plan = { places: new Map(), plates: new Map(), sideBySide: false };
  const [spare, gaps] = [high - sum(best.rows.map((row) => row.h)), best.rows.length - 1];
  const stretching = best.rows.filter((row) => row.stretches).length;
  const gap = Math.min(spare / (gaps || 1), stretching ? 1.5 * EDGE : spare / (gaps + 2) + 14);
  const more = stretching && (spare - gap * gaps) / stretching;
  let y = EDGE + (stretching ? 0 : (spare - gap * gaps) / 2);
  for (const row of best.rows) {
    row.lay(plan, EDGE, y, more);
    y += row.h + gap + (row.stretches ? more : 0);
  }
  for (const zone of zones.filter(isDrawn)) plan.places.set(zone.zone, hovering(plan, zone, near));
  return plan;
}

/**
 * One seat alone, as large as it will go, under its plate and three buttons.
 * @param {Zone[]} zones
 * @param {number} seat
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function layOutOne(zones, seat, width, height) {
  const [top, room] = [FINGER + 2 * EDGE, width - 4 * EDGE];
  const high = height - top - 2 * EDGE;
  const ways = WIDTHS.filter((w) => w <= Math.max(room / 3.4, FINGER)).map((w) =>
    seatCards(ownedBy(zones, seat), w, room, true, false),
  );
  const cards = ways.find(({ fits, h }) => fits && h <= high) ?? ways[ways.length - 1];
  const plate = { x: 2 * EDGE, y: 2 * EDGE, w: room - 3 * FINGER, h: PLATE.h - 4, beside: false };
  const plan = { places: new Map(), plates: new Map([[seat, plate]]) };
  cards.lay(plan, 2 * EDGE, top + (high - cards.h) / 2);
  return plan;
}

/**
 * Some rows of the table, with cards `w` wide. A row that does not fit counts heavily against it,
 * and each further line that a fan wraps to counts a little.
 * @param {Block[]} rows
 * @param {number} w
 * @param {number} merit
 */
function way(rows, w, merit) {
  const h = sum(rows.map((row) => row.h + EDGE));
  const against = sum(rows.map((row) => (row.fits ? 0.25 * (row.wraps ?? 0) : 1000)));
  return { rows, w, h, merit: merit - against };
}

/** How far a width falls short, as a logarithm. @type {(w: number, wanted: number) => number} */
const shortfall = (w, wanted) => Math.max(0, Math.log(wanted / w));

/**
 * The ways to lay out the middle and the near seat: one above the other or, which saves height
 * but looks less like a card table, side by side. The middle may be smaller than the hand.
 * @param {Table} table
 * @param {Seat} own
 * @param {number[]} order
 * @param {Seat[]} flanks
 * @param {number} room
 * @param {boolean} [wasSideBySide]
 */
function nearSides({ zones, shared: counters, rows }, own, order, flanks, room, wasSideBySide) {
  const cost = wasSideBySide === undefined ? 0.2 : wasSideBySide ? -0.1 : 0.5;
  const declared = rows.map((row) => row.map((id) => zones.find((zone) => zone.zone === id)));
  const columns = Math.max(...rows.map((row) => row.length));
  const trick = zones.find((zone) => zone.look === "trick");
  const loose = ownedBy(zones, null).filter((z) => z !== trick && !rows.flat().includes(z.zone));
  const others = trick && !trick.cards.length ? loose : [];
  const inLine = loose.filter((zone) => !others.includes(zone));
  const alone = order.length === 1 && !own.zones.length && !own.counters.length;
  /** @param {number} w */
  const middle = (w) => [
    ...(counters.length || trick ? [countersBlock(counters, room)] : []),
    ...(inLine.length ? [lineBlock(inLine, w, room)] : []),
    ...declared.map((row) => declaredBlock(row, columns, w, room)),
    ...(trick ? [trickBlock({ trick, others, order, flanks }, w, room)] : []),
  ];
  const plain = !own.zones.some(isFan) && !counters.length && !own.counters.length && !rows.length;
  const scales = ownedBy(zones, null).some((zone) => zone.tapped) || plain ? [1] : [1, 0.85, 0.7];
  return WIDTHS.filter((w) => w <= Math.max(room / 3.9, FINGER)).flatMap((w) => {
    const merit = 0.65 * Math.log(w) - 10 * shortfall(w, FINGER);
    const seat = alone ? [] : [seatBlock(own, w, room, true)];
    const stacked = scales.map((scale) =>
      way([...middle(w * scale), ...seat], w, merit + 0.6 * Math.log(scale)),
    );
    if (!plain || trick || !loose.length || w > CRAMPED) return stacked;
    return [...stacked, way([sideBySide(loose, own.seat, own.zones, w, room)], w, merit - cost)];
  });
}

/**
 * The ways to lay out the rivals, in rows that are as even as can be.
 * @param {Seat[]} rivals
 * @param {number} room
 * @param {boolean} hasTrick Which needs the height.
 */
function farSides(rivals, room, hasTrick) {
  if (!rivals.length) return [way([], 0, 0.35 * Math.log(LEGIBLE))];
  const counts = new Set(rivals.map((_, n) => Math.ceil(rivals.length / (n + 1))));
  const open = rivals.some(({ zones }) => zones.some((zone) => isFan(zone) && zone.cards.some(Boolean)));
  return WIDTHS.flatMap((w) => {
    const merit = 0.35 * Math.log(w) - shortfall(w, LEGIBLE) - (open ? 2 * shortfall(w, 38) : 0);
    const inRows = [...counts].map((columns) => {
      const cell = columns > 1 ? Math.min(room / columns, Math.max(w * 4.5, 120)) : room;
      const seats = rivals.map((seat) => seatBlock(seat, w, cell, false));
      const rows = seats.flatMap((_, n) =>
        n % columns ? [] : abreast(seats.slice(n, n + columns), cell, room),
      );
      return way(rows, w, merit);
    });
    if (rivals.length > 1 || !hasTrick) return inRows;
    return [...inRows, way([facingBlock(rivals[0], w, room)], w, merit - 0.06)];
  });
}

/**
 * @param {Plan} plan
 * @param {Zone} zone
 * @param {number} near
 */
function hovering(plan, zone, near) {
  const stock = plan.places.get("stock")?.box ?? { x: EDGE, y: EDGE, w: 50, h: 70 };
  const { w, h, y } = stock;
  const box = { x: Math.max(EDGE, stock.x - w * 1.24), y, w, h, tilt: zone.seat === near ? -5 : 5 };
  return { box, cards: [box] };
}

/**
 * @param {Block[]} blocks
 * @param {number} cell
 * @param {number} room
 * @returns {Block}
 */
function abreast(blocks, cell, room) {
  const left = (room - cell * blocks.length) / 2;
  return {
    h: Math.max(...blocks.map((block) => block.h)),
    fits: blocks.every((block) => block.fits),
    lay: (plan, x, y) => blocks.forEach((block, n) => block.lay(plan, x + left + n * cell, y)),
  };
}

/**
 * The near seat's cards and, to their right, room for a drawn card, the shared zones and the plate.
 * @param {Zone[]} shared
 * @param {number} seat
 * @param {Zone[]} own
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
function sideBySide(shared, seat, own, w, room) {
  const ownRoom = strip(own, w, room, true).w;
  const pilesRoom = strip(shared, w, room, true).w;
  const [cards, piles] = [strip(own, w, ownRoom, true), strip(shared, w, pilesRoom, true)];
  const between = w * 1.3 + EDGE;
  const left = (room - ownRoom - between - pilesRoom - EDGE) / 2;
  const column = piles.h + CAPTION.h + EDGE + PLATE.h;
  const h = Math.max(cards.h, column);
  return {
    h,
    fits: left >= 0,
    lay(plan, x, y) {
      const [right, top] = [x + left + ownRoom, y + (h - column) / 2];
      plan.sideBySide = true;
      cards.lay(plan, x + left, y + (h - cards.h) / 2);
      piles.lay(plan, right + between, top);
      const plate = { x: right + EDGE, y: top + column - PLATE.h + 4, h: PLATE.h - 4 };
      plan.plates.set(seat, { ...plate, w: between + pilesRoom, beside: false });
    },
  };
}
