/** How the cards of a zone lie: heaped, in a grid, or fanned so that each can be read and picked. */

/** @import { Zone } from "../types.js" */
/** @typedef {{x: number, y: number, w: number, h: number, tilt?: number}} Box */
/** @typedef {{box: Box, cards: Box[]}} Place A zone's outline, and each of its cards. */
/** @typedef {Zone & {folded?: boolean, asked?: boolean, tapped?: boolean}} Laid A move has `asked` for a card of it, or `tapped` it in any way. */
/** @typedef {Box & {beside: boolean}} Plate */
/** @typedef {{places: Map<string, Place>, plates: Map<number, Plate>, counters?: Box, sideBySide?: boolean}} Plan */
/**
 * A row of the table. One that `stretches` is told how much more height it may use.
 * @typedef {{h: number, fits: boolean, wraps?: number, stretches?: boolean, lay: (plan: Plan, x: number, y: number, more?: number) => void}} Block
 */

export const TALL = 1.4;
export const EDGE = 8;
/** So many cards can be counted at a glance, and a fan of more is closed up. */
export const FEW = 4;
/** The share of a small face's width that holds its rank and its suit, in a fan. */
const CORNER = 0.7;
/** The size of cards that are out of play. */
const ASIDE = 0.62;
/** Each as a share of the width: the least and the most that shows of a card in a column. */
const DOWN = { back: [0.08, 0.2], face: [0.46, 0.66] };
/** The least of a card, each way, that a finger can pick. */
export const FINGER = 44;
/** From this width a face has its suit under its rank, so it can be read with its right side covered. */
export const INDEXED = 80;
/** The least room for the name of a shared zone, however small its cards are. */
export const CAPTION = { w: 60, h: 16 };

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @param {Zone} zone */
export const isFan = (zone) => (zone.kind === "row" || zone.kind === "hand") && zone.look !== "down";
/** A hand with nothing to read or to pick. @param {Laid} zone */
export const isBlind = (zone) => zone.kind === "hand" && !zone.asked && !zone.cards.some(Boolean);
/** The engine's zone for a card just drawn. It hovers by the stock. @param {Zone} zone */
export const isDrawn = (zone) => zone.name === "drawn" && zone.cards.length < 2;
/** @type {(zones: Laid[], seat: number | null) => Laid[]} */
export const ownedBy = (zones, seat) => zones.filter((zone) => zone.seat === seat && !isDrawn(zone));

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
 * @param {Laid[]} zones
 * @param {number} w
 * @param {number} room
 * @param {boolean} picked Whether each card of a fan must show enough to tap.
 * @returns {Block & {w: number, wraps: number}}
 */
export function strip(zones, w, room, picked) {
  const gap = Math.max(w * 0.24, zones[0]?.seat === null ? CAPTION.w - w : 0);
  const rigid = zones.filter((zone) => !isFan(zone) || zone.cards.length < 2);
  const fans = zones.length - rigid.length;
  const fixed = sum(rigid.map((zone) => shape(zone, w, room, picked).w));
  const share = (room - fixed - gap * (zones.length - 1)) / (fans || 1);
  const shapes = zones.map((zone) => shape(zone, w, share, picked));
  const width = sum(shapes.map((each) => each.w + gap)) - gap;
  const height = Math.max(0, ...shapes.map((each) => each.h));
  return {
    w: Math.max(width, 0),
    h: height,
    wraps: sum(shapes.map((each) => each.wraps)),
    fits: share >= (fans ? w * 1.85 : 0) && shapes.every((each) => each.tidy),
    lay(plan, x, y) {
      let left = x + (room - width) / 2;
      shapes.forEach((each, n) => {
        plan.places.set(zones[n].zone, placed(each, left, y + (height - each.h) / 2));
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

/** @typedef {{w: number, h: number, wraps: number, tidy: boolean, cards: Box[]}} Shape */

/** @type {(shape: Shape, x: number, y: number) => Place} */
export const placed = ({ w, h, cards }, x, y) => ({
  box: { x, y, w, h },
  cards: cards.map((card) => ({ ...card, x: x + card.x, y: y + card.y })),
});

/**
 * A fan is not tidy if it wraps with only a few cards to a line.
 * @param {Laid} zone
 * @param {number} full The width of a card that is in play.
 * @param {number} room
 * @param {boolean} picked
 * @param {number} depth The height that a column may take.
 * @returns {Shape}
 */
export function shape(zone, full, room, picked, depth = 0) {
  const w = zone.look === "aside" && !zone.tapped ? full * ASIDE : full;
  const lay = zone.look === "down" ? column : zone.kind === "pile" ? heap : zone.kind === "grid" ? grid : fan;
  const at = lay(zone, w, room, picked && (zone.look !== "aside" || Boolean(zone.tapped)), depth);
  const places = Array.from({ length: Math.max(zone.cards.length, 1) }, (_, n) => at(n));
  const lines = isFan(zone) ? new Set(places.map(({ y }) => y)).size : 1;
  return {
    w: w + Math.max(...places.map(({ x }) => x)),
    h: w * TALL + (zone.kind === "pile" ? 0 : Math.max(...places.map(({ y }) => y))),
    wraps: lines - 1,
    tidy: lines === 1 || places.length / lines > 2.5,
    cards: zone.cards.map((_, n) => ({ ...places[n], w, h: w * TALL })),
  };
}

/** @typedef {(zone: Laid, w: number, room: number, picked: boolean, depth: number) => (n: number) => Omit<Box, "w" | "h">} Lie */

/** A pile that is fanned across shows its top three. @type {Lie} */
function heap({ cards, look }, w, room, picked) {
  const step = Math.max(0, Math.min(w * CORNER, (room - w) / 2));
  const spread = Math.max(cards.length - 3, 0);
  return (n) => {
    if (look === "across") return { x: Math.max(n - spread, 0) * step, y: 0 };
    if (cards[n]) return { x: 0, y: 0, tilt: picked ? ((n * 5) % 7) - 3 : 0 };
    return { x: 0, y: (Math.min(cards.length - 1 - n, 3) - 2) * w * 0.018 };
  };
}

/** @type {Lie} */
function grid({ cards, columns, folded }, w) {
  const gap = Math.max(2, w * 0.1);
  const rows = Math.ceil(Math.max(cards.length, 1) / columns / (folded ? 2 : 1));
  return (n) => ({
    x: ((n % columns) + (n < rows * columns ? 0 : columns)) * (w + gap),
    y: (Math.floor(n / columns) % rows) * (w * TALL + gap),
  });
}

/** @type {Lie} */
function column({ cards }, w, _room, _picked, depth) {
  const steps = cards.slice(0, -1).map((face) => (face ? DOWN.face : DOWN.back));
  const [least, most] = [0, 1].map((end) => w * sum(steps.map((step) => step[end])));
  const ease = Math.max(0, Math.min(1, (depth - w * TALL - least) / (most - least || 1)));
  return (n) => ({ x: 0, y: w * sum(steps.slice(0, n).map(([a, b]) => a + (b - a) * ease)) });
}

/** @type {Lie} */
function fan(zone, w, room, picked) {
  const count = Math.max(zone.cards.length, 1);
  const open = picked || !isBlind({ ...zone, kind: "hand" });
  const corner = count > FEW ? Math.max(w * CORNER, picked ? FINGER + 1 : 0) : Infinity;
  const least = w < INDEXED ? Math.min(w + 1, corner) : Math.max(FINGER + 1, w * 0.4);
  const most = open ? Math.max(1, Math.floor((room - w) / least) + 1) : count;
  const across = Math.ceil(count / Math.ceil(count / most));
  const loose = open ? w + Math.max(2, w * 0.1) : w * 0.42 * Math.min(1, (FEW - 1) / (count - 1));
  const step = Math.max(0, Math.min(loose, (room - w) / Math.max(across - 1, 1)));
  const down = Math.max(w * TALL * 0.46, picked ? Math.min(w, FINGER) : 0);
  return (n) => ({ x: (n % across) * step, y: Math.floor(n / across) * down });
}
