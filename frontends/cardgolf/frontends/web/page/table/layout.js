/** Where everything lies: plain geometry, for any zones, any number of seats and any screen. */

import { CAPTION, FINGER, isFan, strip, sum } from "./shapes.js";

/** @import { Zone } from "../types.js" */
/** @import { Box, Place } from "./shapes.js" */
/** @typedef {Box & {beside: boolean}} Plate */
/** @typedef {{places: Map<string, Place>, plates: Map<number, Plate>, sideBySide?: boolean}} Plan */
/** @typedef {(plan: Plan, x: number, y: number) => void} Lay */
/** @typedef {{h: number, fits: boolean, wraps?: number, lay: Lay}} Block */

/** The widths that a card may have, widest first. */
const WIDTHS = Array.from({ length: 57 }, (_, n) => 124 - 2 * n);
/** A rival's card that is narrower than this is hard to read without enlarging it. */
const LEGIBLE = 30;
/** Cards wider than this have room enough for the piles to stay in the middle of the table. */
const CRAMPED = 60;
const EDGE = 8;
/** The least room for a name plate above or below the cards, and for one beside them. */
const PLATE = { w: 68, h: 32 };
const BESIDE = { w: 78, h: 96 };

/** The engine's zone for a card just drawn. It hovers by the stock. @param {Zone} zone */
export const isDrawn = (zone) => zone.name === "drawn" && zone.cards.length < 2;

/** @type {(zones: Zone[], seat: number | null) => Zone[]} */
const ownedBy = (zones, seat) => zones.filter((zone) => zone.seat === seat && !isDrawn(zone));

/**
 * Try each way to share out the room, and keep the best. The near seat's cards and the shared ones
 * must first be wide enough for a finger, then the rivals' to read, and then all as large as can be.
 * @param {Zone[]} zones Those to be given room.
 * @param {number} seats
 * @param {number} near The seat at the bottom.
 * @param {number} width
 * @param {number} height
 * @param {Plan} [before] The plan until now, whose arrangement is not given up for a small gain.
 * @returns {Plan}
 */
export function layOut(zones, seats, near, width, height, before) {
  const [wide, high] = [width - 2 * EDGE, height - 2 * EDGE];
  const rivals = Array.from({ length: seats - 1 }, (_, n) => (near + 1 + n) % seats);
  // Another player's hand is mostly backs, and need not be as large as a grid.
  const proportion = ownedBy(zones, near).some(isFan) ? 0.7 : 1;
  const farWays = farSides(zones, rivals, wide);
  let best = { merit: -Infinity, rows: /** @type {Block[]} */ ([]) };
  for (const own of nearSides(zones, near, wide, before?.sideBySide))
    for (const far of farWays) {
      if (far.w > Math.max(own.w * proportion, Math.min(own.w, FINGER))) continue;
      // A table that cannot fit is still drawn, in the way that spills the least.
      const spill = Math.max(0, own.h + far.h - EDGE - high);
      const merit = own.merit + far.merit - 100 * spill;
      if (merit > best.merit) best = { merit, rows: [...far.rows, ...own.rows] };
    }

  /** @type {Plan} */
  const plan = { places: new Map(), plates: new Map(), sideBySide: false };
  const [spare, gaps] = [high - sum(best.rows.map((row) => row.h)), best.rows.length - 1];
  const gap = Math.min(spare / gaps, spare / (gaps + 2) + 14);
  let y = EDGE + (spare - gap * gaps) / 2;
  for (const row of best.rows) {
    row.lay(plan, EDGE, y);
    y += row.h + gap;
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
 * The ways to lay out the shared zones and the near seat: one above the other or, which saves
 * height but looks less like a card table, side by side.
 * @param {Zone[]} zones
 * @param {number} near
 * @param {number} room
 * @param {boolean} [wasSideBySide]
 */
function nearSides(zones, near, room, wasSideBySide) {
  const cost = wasSideBySide === undefined ? 0.2 : wasSideBySide ? -0.1 : 0.5;
  const [shared, own] = [ownedBy(zones, null), ownedBy(zones, near)];
  return WIDTHS.filter((w) => w <= Math.max(room / 3.9, FINGER)).flatMap((w) => {
    const merit = 0.65 * Math.log(w) - 10 * shortfall(w, FINGER);
    const middle = shared.length ? [sharedBlock(shared, w, room)] : [];
    const stacked = [...middle, seatBlock(near, own, w, room, true)];
    const beside =
      own.some(isFan) || !shared.length || w > CRAMPED
        ? []
        : [sideBySide(shared, near, own, w, room)];
    return [way(stacked, w, merit), ...beside.map((block) => way([block], w, merit - cost))];
  });
}

/**
 * The ways to lay out the rivals, in rows that are as even as can be.
 * @param {Zone[]} zones
 * @param {number[]} rivals
 * @param {number} room
 */
function farSides(zones, rivals, room) {
  const counts = new Set(rivals.map((_, n) => Math.ceil(rivals.length / (n + 1))));
  return [...(rivals.length ? counts : [1])].flatMap((columns) =>
    WIDTHS.map((w) => {
      const cell = columns > 1 ? Math.min(room / columns, Math.max(w * 4.5, 120)) : room;
      const seats = rivals.map((seat) => seatBlock(seat, ownedBy(zones, seat), w, cell, false));
      const rows = seats.flatMap((_, n) =>
        n % columns ? [] : abreast(seats.slice(n, n + columns), cell, room),
      );
      return way(rows, w, 0.35 * Math.log(w) - shortfall(w, LEGIBLE));
    }),
  );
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
 * The shared zones, narrowed if need be so that a short row of cards stays on one line.
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
function sharedBlock(zones, w, room) {
  const cardsWide = sum(
    zones.map((z) => (z.kind === "pile" ? 1 : z.columns || Math.min(z.cards.length, 4) || 1)),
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

/**
 * A seat's cards, with its name plate beside them if there is room, or else on the outer side.
 * @param {number} seat
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} near
 * @returns {Block}
 */
function seatBlock(seat, zones, w, room, near) {
  const apart = near ? 0 : Math.max(EDGE, w * 0.4 - 2);
  const cards = seatCards(zones, w, room - apart, near, near);
  const margin = (room - cards.w) / 2;
  const beside = !zones.some(isFan) && margin >= BESIDE.w && cards.h >= BESIDE.h;
  const plateAbove = beside || near ? 0 : PLATE.h;
  return {
    h: cards.h + (beside ? 0 : PLATE.h + (near ? EDGE : 0)),
    fits: cards.fits && room >= PLATE.w,
    wraps: cards.wraps,
    lay(plan, x, y) {
      cards.lay(plan, x + apart / 2, y + plateAbove);
      const [side, span] = [
        Math.min(margin, 130),
        Math.min(room - 4, Math.max(cards.w + EDGE, 260)),
      ];
      const plate = beside
        ? { x: x + margin - side - 4, y, w: side, h: cards.h }
        : {
            x: x + (room - span) / 2,
            y: near ? y + cards.h + EDGE + 4 : y,
            w: span,
            h: PLATE.h - 4,
          };
      plan.plates.set(seat, { ...plate, beside });
    },
  };
}

/**
 * A hand has a line to itself, and the seat's other cards lie before it, towards the middle.
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked
 * @param {boolean} near
 * @returns {ReturnType<typeof strip>}
 */
function seatCards(zones, w, room, picked, near) {
  const [main, ...others] = zones;
  if (main?.kind !== "hand" || !others.length) return strip(zones, w, room, picked);
  const lines = [strip([main], w, room, picked), strip(others, w, room, picked)];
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
