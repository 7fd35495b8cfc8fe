/** How the cards of a zone lie: heaped, in a grid, or fanned so that each can be read and picked. */

/** @import { Zone } from "../types.js" */
/** @typedef {{x: number, y: number, w: number, h: number, tilt?: number}} Box */
/** @typedef {{box: Box, cards: Box[]}} Place A zone's outline, and each of its cards. */

const TALL = 1.4;
/** The least of a card, each way, that a finger can pick. */
export const FINGER = 44;
/** From this width a face has its suit under its rank, so it can be read with its right side covered. */
export const INDEXED = 80;
/** The least room for the name of a shared zone, however small its cards are. */
export const CAPTION = { w: 60, h: 16 };

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @param {Zone} zone */
export const isFan = (zone) => zone.kind === "row" || zone.kind === "hand";

/**
 * The part of each card that the later ones leave uncovered.
 * @param {Box[]} cards
 * @returns {Box[]}
 */
export function uncovered(cards) {
  return cards.map((card, n) => {
    const right = cards[n + 1]?.y === card.y ? cards[n + 1].x - card.x : card.w;
    const below = cards.find((other) => other.y > card.y && Math.abs(other.x - card.x) < card.w);
    return {
      ...card,
      w: Math.min(card.w, right),
      h: Math.min(card.h, below ? below.y - card.y : card.h),
    };
  });
}

/**
 * Zones side by side, centred in `room`. Fans close up or wrap to fit.
 * @param {Zone[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked Whether each card of a fan must show enough to tap.
 * @returns {import("./layout.js").Block & {w: number, wraps: number}}
 */
export function strip(zones, w, room, picked) {
  const gap = Math.max(w * 0.24, zones[0]?.seat === null ? CAPTION.w - w : 0);
  const rigid = zones.filter((zone) => !isFan(zone) || zone.cards.length < 2);
  const fans = zones.length - rigid.length;
  const fixed = sum(rigid.map((zone) => shape(zone, w, room, picked).w));
  const share = (room - fixed - gap * (zones.length - 1)) / (fans || 1);
  const shapes = zones.map((zone) => shape(zone, w, share, picked));
  const width = sum(shapes.map((each) => each.w + gap)) - gap;
  const height = Math.max(w * TALL, ...shapes.map((each) => each.h));
  return {
    w: width,
    h: height,
    wraps: sum(shapes.map((each) => each.wraps)),
    fits: share >= (fans ? w * 1.85 : 0) && shapes.every((each) => each.tidy),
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
 * Where height is short, a grid of more than three rows has its later rows beside the first.
 * @param {Zone} zone
 */
export const fold = (zone) => ({
  ...zone,
  folded: zone.kind === "grid" && zone.cards.length > 3 * zone.columns,
});

/**
 * @param {Zone & {folded?: boolean}} zone
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked
 * @returns {{w: number, h: number, wraps: number, tidy: boolean, cards: Omit<Box, "w" | "h">[]}}
 * A fan is not tidy if it wraps with only a few cards to a line.
 */
function shape({ kind, cards, columns, folded }, w, room, picked) {
  const [h, gap, count] = [w * TALL, Math.max(2, w * 0.1), Math.max(cards.length, 1)];
  if (kind === "pile") {
    const heaped = (/** @type {string | null} */ face, /** @type {number} */ n) =>
      face
        ? { x: 0, y: 0, tilt: ((n * 5) % 7) - 3 }
        : { x: 0, y: (Math.min(count - 1 - n, 3) - 2) * w * 0.018 };
    return { w, h, wraps: 0, tidy: true, cards: cards.map(heaped) };
  }
  if (folded) {
    const rows = Math.ceil(count / columns / 2);
    const at = (/** @type {number} */ n) => ({
      x: ((n % columns) + (n < rows * columns ? 0 : columns)) * (w + gap),
      y: (Math.floor(n / columns) % rows) * (h + gap),
    });
    const size = { w: 2 * columns * (w + gap) - gap, h: rows * (h + gap) - gap };
    return { ...size, wraps: 0, tidy: true, cards: cards.map((_, n) => at(n)) };
  }
  const open = picked || cards.some(Boolean);
  const least = w < INDEXED ? w + 1 : Math.max(FINGER + 1, w * 0.4);
  const most = open ? Math.max(1, Math.floor((room - w) / least) + 1) : count;
  const across = kind === "grid" ? columns : Math.ceil(count / Math.ceil(count / most));
  const loose = open ? w + gap : w * 0.42;
  const step = kind === "grid" ? w + gap : Math.min(loose, (room - w) / Math.max(across - 1, 1));
  const down = kind === "grid" ? h + gap : Math.max(h * 0.46, picked ? Math.min(w, FINGER) : 0);
  return {
    w: w + step * (across - 1),
    h: h + down * (Math.ceil(count / across) - 1),
    wraps: kind === "grid" ? 0 : Math.ceil(count / across) - 1,
    tidy: kind === "grid" || most >= Math.min(count, 4),
    cards: cards.map((_, n) => ({ x: (n % across) * step, y: Math.floor(n / across) * down })),
  };
}
