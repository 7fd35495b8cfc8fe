/** Figures laid over the cards: what each counts, which have won or scored, and how many there are. */

import { icon } from "../art/icons.js";
import { h, put } from "../dom.js";
import { figure } from "../words.js";
import { mainZone } from "./scene.js";
import { FEW, isBlind, uncovered } from "./shapes.js";

/** @import { Part } from "../types.js" */
/** @import { Plan } from "./shapes.js" */
/** @import { Box } from "./shapes.js" */

/** A chip on a narrower card would hide it. */
const ROOMY = 40;
/** The width of a letter on a chip, in a wide font. */
const LETTER = 7.5;

/**
 * @param {import("./scene.js").Scene} scene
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
 * A ring round the card that has won a trick, and round those that have just scored.
 * @param {import("./scene.js").Scene} scene
 * @param {Plan} plan
 */
export function marks({ zones, awards, result }, plan) {
  const scored = result ? [] : awards.flatMap((award) => award.cards);
  return zones.flatMap(({ zone, cards, played_by: players, winner }) =>
    uncovered(plan.places.get(zone)?.cards ?? []).flatMap((box, n) => {
      const won = winner !== undefined && players?.[n] === winner;
      if (!won && !(cards[n] && scored.includes(cards[n]))) return [];
      const cup = h("div", { class: "chip named" }, icon("trophy"));
      const foot = { x: box.x + box.w / 2, y: box.y + box.h + 2 };
      return [put(h("div", { class: "ring" }), box), ...(won ? [put(cup, foot)] : [])];
    }),
  );
}

/**
 * The size of a seat's own pile, and of a closed hand that is too large to count by eye.
 * @param {import("./shapes.js").Laid[]} zones
 * @param {Plan} plan
 */
export const pileSizes = (zones, plan) =>
  zones.flatMap((zone) => {
    const [box, count] = [plan.places.get(zone.zone)?.box, zone.cards.length];
    const heaped = zone.kind === "pile" && zone.seat !== null && count > 1;
    if (!box || !(heaped || (isBlind(zone) && count > FEW))) return [];
    const at = { x: box.x + box.w / 2, y: box.y + box.h + 2 };
    return put(h("div", { class: "chip size" }, h("b", {}, heaped ? `×${count}` : count)), at);
  });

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
  if (veils.length && !points && (inHand || cards[0].w < ROOMY)) return veils;
  // The chip stands at the foot of the first line of cards, clear of every rank.
  const line = cards.filter((box) => box.y === cards[0].y);
  const left = Math.min(...line.map((box) => box.x));
  const width = Math.max(...line.map((box) => box.x + box.w)) - left;
  const [number, tall] = [figure(points), line.length < cards.length];
  const needed = LETTER * (label.length + (tall ? 0 : number.length + 1)) + 12;
  const words = label && cards[0].w >= ROOMY && width >= needed && h("span", {}, label);
  const looks = ["chip", label && "named", tall && "tall"].filter(Boolean).join(" ");
  const at = { x: left + width / 2, y: cards[0].y + cards[0].h + 2 };
  return [...veils, put(h("div", { class: looks }, words, h("b", {}, number)), at)];
}
