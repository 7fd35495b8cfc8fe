/** Where everything lies: plain geometry, for any zones, any number of seats and any screen. */

/** @import { Zone } from "../types.js" */
/** @typedef {{x: number, y: number, w: number, h: number, tilt?: number}} Box */
/** @typedef {{box: Box, cards: Box[]}} Place A zone's outline, and each of its cards. */
/** @typedef {Box & {beside: boolean}} Plate */
/** @typedef {{places: Map<string, Place>, plates: Map<number, Plate>}} Plan */
/** @typedef {{h: number, fits: boolean, lay: (plan: Plan, x: number, y: number) => void}} Block */

const TALL = 1.4;
const [LEAST, WIDEST] = [16, 124];
const EDGE = 8;
const PLATE = 32;
/** The least room for the name of a shared zone, however small its cards are. */
export const CAPTION = { w: 60, h: 16 };
const BESIDE = { w: 70, h: 88 };
/** The least of a card that a finger can pick from a fan. */
const FINGER = 30;

/** @param {number} w */
const gapFor = (w) => Math.max(3, w * 0.12);
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @param {Zone} zone */
const isFan = (zone) => zone.kind === "row" || zone.kind === "hand";
/** The engine's zone for a card just drawn. It hovers by the stock. @param {Zone} zone */
export const isDrawn = (zone) => zone.name === "drawn" && zone.cards.length < 2;

/**
 * The part of each card that the later ones leave uncovered.
 * @param {Box[]} cards
 * @returns {Box[]}
 */
export function uncovered(cards) {
  return cards.map((card, n) => {
    const right = cards[n + 1]?.y === card.y ? cards[n + 1].x - card.x : card.w;
    const below = cards.find((other) => other.y > card.y && other.x === card.x);
    return {
      ...card,
      w: Math.min(card.w, right),
      h: Math.min(card.h, below ? below.y - card.y : card.h),
    };
  });
}

/**
 * Try each way to share out the room, and keep the one with the largest cards.
 * @param {Zone[]} zones Those to be given room.
 * @param {number} seats
 * @param {number} near The seat at the bottom.
 * @param {number} width
 * @param {number} height
 * @returns {Plan}
 */
export function layOut(zones, seats, near, width, height) {
  const owned = (/** @type {number | null} */ seat) =>
    zones.filter((z) => z.seat === seat && !isDrawn(z));
  const rivals = Array.from({ length: seats - 1 }, (_, n) => (near + 1 + n) % seats);
  const [wide, high] = [width - 2 * EDGE, height - 2 * EDGE];

  /** The rows of the table, far to near. @type {(w: number, scale: number, columns: number) => Block[]} */
  const arranged = (w, scale, columns) => {
    const cell = columns > 1 ? Math.min(wide / columns, w * 4.5) : wide;
    const far = rivals.map((seat) => seatBlock(seat, owned(seat), w * scale, cell, false));
    const rows = far.flatMap((_, n) =>
      n % columns ? [] : abreast(far.slice(n, n + columns), cell, wide),
    );
    return [
      ...rows,
      sharedBlock(owned(null), w, wide),
      seatBlock(near, owned(near), w, wide, true),
    ];
  };
  const spareIn = (/** @type {Block[]} */ rows) => high - sum(rows.map((row) => row.h));
  const fit = (/** @type {Block[]} */ rows) =>
    rows.every((row) => row.fits) && spareIn(rows) >= EDGE * (rows.length - 1);

  // Another player's hand is mostly backs, and need not be as large as a grid.
  const scales = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4].slice(owned(near).some(isFan) ? 3 : 0);
  let best = { merit: 0, rows: arranged(LEAST, 1, Math.ceil(rivals.length / 2)) };
  for (let columns = rivals.length; columns > 0; columns--)
    for (const scale of scales)
      for (let w = Math.min(WIDEST, Math.floor(wide / 3.9)); w > LEAST; w -= 2) {
        const merit = w * scale ** 0.35;
        if (merit <= best.merit) break;
        const rows = arranged(w, scale, columns);
        if (fit(rows)) best = { merit, rows };
      }

  /** @type {Plan} */
  const plan = { places: new Map(), plates: new Map() };
  const [spare, gaps] = [spareIn(best.rows), best.rows.length - 1];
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
 * @param {Plan} plan
 * @param {Zone} zone
 * @param {number} near
 */
function hovering(plan, zone, near) {
  const stock = plan.places.get("stock")?.box ?? { x: EDGE, y: EDGE, w: 50, h: 70 };
  const [w, mine] = [stock.w * 1.08, zone.seat === near];
  const x = Math.max(EDGE, stock.x - w * 0.86);
  const box = { x, y: stock.y + w * (mine ? 0.02 : -0.14), w, h: w * TALL, tilt: mine ? -6 : 6 };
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
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @returns {Block}
 */
function sharedBlock(zones, w, room) {
  const cardsWide = sum(
    zones.map((z) => (z.kind === "pile" ? 1 : z.columns || Math.min(z.cards.length, 4) || 1)),
  );
  const cards = strip(
    zones,
    Math.min(w, room / (cardsWide * 1.12 + zones.length * 0.15)),
    room,
    true,
  );
  const air = w * 0.1;
  return {
    fits: cards.fits,
    h: air + cards.h + CAPTION.h,
    lay: (plan, x, y) => cards.lay(plan, x, y + air),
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
  const cards = strip(zones, w, room - (near ? 0 : EDGE), near);
  const margin = (room - cards.w) / 2;
  const beside = !zones.some(isFan) && margin >= BESIDE.w && cards.h >= BESIDE.h;
  const plateAbove = beside || near ? 0 : PLATE;
  return {
    h: cards.h + (beside ? 0 : PLATE + (near ? EDGE : 0)),
    fits: cards.fits,
    lay(plan, x, y) {
      cards.lay(plan, x + (near ? 0 : EDGE / 2), y + plateAbove);
      const side = Math.min(margin, 130);
      const plate = beside
        ? { x: x + margin - side - 4, y, w: side, h: cards.h }
        : { x: x + 2, y: near ? y + cards.h + EDGE + 4 : y, w: room - 4, h: PLATE - 4 };
      plan.plates.set(seat, { ...plate, beside });
    },
  };
}

/**
 * Zones side by side, centred in `room`. Fans close up to fit.
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked Whether each card of a fan must be wide enough to tap.
 * @returns {Block & {w: number}}
 */
function strip(zones, w, room, picked) {
  const gap = Math.max(w * 0.24, zones[0]?.seat === null ? CAPTION.w - w : 0);
  const fans = zones.filter(isFan).length;
  const fixed = sum(zones.map((zone) => (isFan(zone) ? 0 : shape(zone, w, room, picked).w)));
  const share = (room - fixed - gap * (zones.length - 1)) / (fans || 1);
  const shapes = zones.map((zone) => shape(zone, w, share, picked));
  const width = sum(shapes.map((each) => each.w + gap)) - gap;
  const height = Math.max(w * TALL, ...shapes.map((each) => each.h));
  return {
    w: width,
    h: height,
    fits: share >= (fans ? w * 1.85 : 0),
    lay(plan, x, y) {
      let left = x + (room - width) / 2;
      shapes.forEach((each, n) => {
        const top = y + (height - each.h) / 2;
        const cards = each.cards.map((card) => ({
          ...card,
          x: left + card.x,
          y: top + card.y,
          w,
          h: w * TALL,
        }));
        plan.places.set(zones[n].zone, { box: { x: left, y: top, w: each.w, h: each.h }, cards });
        left += each.w + gap;
      });
    },
  };
}

/**
 * @param {Zone} zone
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked
 * @returns {{w: number, h: number, cards: {x: number, y: number, tilt?: number}[]}}
 */
function shape({ kind, cards, columns }, w, room, picked) {
  const [h, gap, count] = [w * TALL, gapFor(w), Math.max(cards.length, 1)];
  if (kind === "pile") {
    const heaped = (/** @type {string | null} */ face, /** @type {number} */ n) =>
      face
        ? { x: 0, y: 0, tilt: ((n * 5) % 7) - 3 }
        : { x: 0, y: (Math.min(count - 1 - n, 3) - 2) * w * 0.018 };
    return { w, h, cards: cards.map(heaped) };
  }
  const open = picked || cards.some(Boolean);
  const least = picked ? Math.max(FINGER, w * 0.3) : w * 0.4;
  const most = open ? Math.max(2, Math.floor((room - w) / least) + 1) : count;
  const across = kind === "grid" ? columns : Math.ceil(count / Math.ceil(count / most));
  const loose = open ? w + gap : w * 0.42;
  const step = kind === "grid" ? w + gap : Math.min(loose, (room - w) / Math.max(across - 1, 1));
  const down = kind === "grid" ? h + gap : h * 0.46;
  return {
    w: w + step * (across - 1),
    h: h + down * (Math.ceil(count / across) - 1),
    cards: cards.map((_, n) => ({ x: (n % across) * step, y: Math.floor(n / across) * down })),
  };
}
