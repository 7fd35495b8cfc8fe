/** A showdown's arithmetic, laid over the cards: what each counts, and which cancel. */

import { h, put } from "../dom.js";
import { figure } from "../words.js";
import { mainZone } from "./acts.js";
import { uncovered } from "./layout.js";

/** @import { Part } from "../types.js" */
/** @import { Box, Plan } from "./layout.js" */

/** A chip on a narrower card would hide it. */
const ROOMY = 40;

/**
 * @param {import("./acts.js").Act} act
 * @param {Plan} plan
 */
export function tallies({ result, zones }, plan) {
  return (result?.parts ?? []).flatMap((parts, seat) => {
    const zone = mainZone(zones, seat);
    const boxes = uncovered((zone && plan.places.get(zone.zone)?.cards) ?? []);
    // A hand has been laid down part by part.
    const inHand = zone?.kind === "hand";
    const order = [...new Set(parts.flatMap((part) => part.slots))];
    const marks = parts.map((part) => {
      const cards = part.slots.flatMap(
        (slot) => boxes[inHand ? order.indexOf(slot) : slot - 1] ?? [],
      );
      const roomy = part.label || boxes.every((box) => box.w >= ROOMY);
      return cards.length && roomy ? tally(part, cards, inHand) : [];
    });
    return marks.flat();
  });
}

/**
 * Cards that together come to nothing cancel in a grid, and are idle in a hand.
 * @param {Part} part
 * @param {Box[]} cards
 * @param {boolean} inHand
 */
function tally({ points, label }, cards, inHand) {
  const veiled = label && points <= 0 ? cards : [];
  const veils = veiled.map((box) =>
    put(h("div", { class: inHand ? "veil" : "veil cancelled" }), box),
  );
  const width =
    Math.max(...cards.map((box) => box.x + box.w)) - Math.min(...cards.map((box) => box.x));
  if (veils.length && !points && (inHand || cards[0].w < ROOMY)) return veils;
  const mean = (/** @type {(box: Box) => number} */ of) =>
    cards.reduce((sum, box) => sum + of(box), 0) / cards.length;
  const stacked = cards.some((box) => box.y !== cards[0].y);
  const at = {
    x: mean((box) => box.x + box.w / 2),
    y: mean((box) => box.y + box.h * (stacked ? 0.42 : 0.88)),
  };
  const words = width >= label.length * 6.5 + (inHand ? 40 : 12) && label && h("span", {}, label);
  return [
    ...veils,
    put(h("div", { class: label ? "chip named" : "chip" }, words, h("b", {}, figure(points))), at),
  ];
}
