/** A showdown's arithmetic, laid over the cards: what each counts, and which cancel. */

import { h, put } from "../dom.js";
import { figure } from "../words.js";
import { mainZone } from "./acts.js";

/** @import { Part } from "../types.js" */
/** @import { Box, Plan } from "./layout.js" */

/**
 * @param {import("./acts.js").Act} act
 * @param {Plan} plan
 */
export function tallies({ result, zones }, plan) {
  return (result?.parts ?? []).flatMap((parts, seat) => {
    const zone = mainZone(zones, seat);
    const boxes = (zone && plan.places.get(zone.zone)?.cards) ?? [];
    // A hand has been laid down part by part.
    const order = [...new Set(parts.flatMap((part) => part.slots))];
    const boxOf = (/** @type {number} */ slot) =>
      boxes[zone?.kind === "hand" ? order.indexOf(slot) : slot - 1];
    return parts.flatMap((part) => {
      const cards = part.slots.map(boxOf).filter(Boolean);
      return zone && cards.length ? tally(part, cards, boxes, zone.kind) : [];
    });
  });
}

/**
 * @param {Part} part
 * @param {Box[]} cards
 * @param {Box[]} hand
 * @param {string} kind In a grid, cards that come to nothing cancel; in a hand they are idle.
 */
function tally({ points, label }, cards, hand, kind) {
  const overlap = hand[1]?.y === hand[0].y ? Math.max(0, hand[0].x + hand[0].w - hand[1].x) : 0;
  const seen = cards.map((card) =>
    card === hand.at(-1) ? card : { ...card, w: card.w - overlap },
  );
  const cancelled = Boolean(label) && points <= 0;
  const idle = cancelled && kind === "hand";
  const mean = (/** @type {(box: Box) => number} */ of) =>
    seen.reduce((sum, box) => sum + of(box), 0) / seen.length;
  const rows = new Set(cards.map((card) => card.y)).size;
  const width =
    Math.max(...seen.map((box) => box.x + box.w)) - Math.min(...seen.map((box) => box.x));
  const chip = h(
    "div",
    { class: label && !idle ? "chip named" : "chip" },
    label && width >= label.length * 6.5 + 26 && h("span", {}, label),
    h("b", {}, figure(points)),
  );
  const at = {
    x: mean((box) => box.x + box.w / 2),
    y: mean((box) => box.y + box.h * (rows > 1 ? 0.5 : 0.86)),
  };
  const veils = cancelled
    ? seen.map((box) => put(h("div", { class: idle ? "veil" : "veil cancelled" }), box))
    : [];
  return width < 16 ? veils : [...veils, put(chip, at)];
}
