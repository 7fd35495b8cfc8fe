/** Enlarging a rival's hand whose cards are too small for a finger, and the buttons that do it. */

import { button } from "../controls.js";
import { h, put, set } from "../dom.js";
import { t } from "../words.js";
import { FINGER, isBlind, ownedBy, uncovered } from "./shapes.js";

/** @import { View } from "../types.js" */
/** @import { Plan } from "./shapes.js" */
/** @import { Box, Laid } from "./shapes.js" */

export class CloseUp {
  /** The seat that fills the board in place of the table. @type {number | null} */
  seat = null;
  /** The seats that can be enlarged, each with the button that lies under its cards. */
  #openers = /** @type {Map<number, HTMLElement>} */ (new Map());
  #close = button(t("Close"), () => this.show(null), { look: "round", symbol: "close" });
  #frame = h(
    "div",
    {
      class: "close-up",
      hidden: true,
      onclick: (event) => event.target === event.currentTarget && this.show(null),
    },
    button(t("Previous player"), () => this.#step(-1), { look: "round", symbol: "back" }),
    button(t("Next player"), () => this.#step(1), { look: "round", symbol: "next" }),
    this.#close,
  );
  element = h("div", { class: "openers" }, this.#frame);
  #changed;

  /** @param {() => void} changed Called when the board must be laid out again. */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {number | null} seat */
  canEnlarge(seat) {
    return seat !== null && this.#openers.has(seat);
  }

  /** @param {number | null} seat Null for the whole table. */
  show(seat) {
    const before = this.seat;
    this.seat = seat;
    this.#changed();
    const focus = before === null ? this.#close : seat === null && this.#openers.get(before);
    if (focus) focus.focus({ preventScroll: true });
  }

  /**
   * @param {Plan} table The whole table's plan, even while one seat is enlarged.
   * @param {Laid[]} zones
   * @param {View} view
   * @param {number} near
   */
  lay(table, zones, view, near) {
    view.players.forEach(({ label }, seat) => {
      const held = ownedBy(zones, seat);
      const cards = held.flatMap((zone) => needed(zone, table));
      const plate = table.plates.get(seat);
      if (seat === near || !plate || cards.every(({ w, h }) => Math.min(w, h) >= FINGER))
        return this.#drop(seat);
      const outlines = held.flatMap((zone) => table.places.get(zone.zone)?.box ?? []);
      const opener = this.#openers.get(seat) ?? this.#added(seat);
      const name = t("Enlarge the cards of {name}", { name: label });
      put(set(opener, { "aria-label": name }), around([plate, ...outlines]));
    });
    if (!this.canEnlarge(this.seat)) this.seat = null;
    this.#frame.hidden = this.seat === null;
    for (const opener of this.#openers.values()) opener.hidden = this.seat !== null;
  }

  clear() {
    for (const seat of [...this.#openers.keys()]) this.#drop(seat);
    [this.seat, this.#frame.hidden] = [null, true];
  }

  /** @param {number} seat */
  #added(seat) {
    const opener = h("button", { class: "opener", type: "button", onclick: () => this.show(seat) });
    this.#openers.set(seat, set(opener, { "data-seat": seat }));
    return this.element.appendChild(opener);
  }

  /** @param {number} seat */
  #drop(seat) {
    this.#openers.get(seat)?.remove();
    this.#openers.delete(seat);
  }

  /** @param {number} by */
  #step(by) {
    const seats = [...this.#openers.keys()].sort((one, other) => one - other);
    this.show(seats.at((seats.indexOf(this.seat ?? 0) + by) % seats.length) ?? null);
  }
}

/**
 * The part of each card that is there to be read or picked.
 * @type {(zone: Laid, plan: Plan) => Box[]}
 */
function needed(zone, plan) {
  const boxes = plan.places.get(zone.zone)?.cards ?? [];
  if (isBlind(zone) || (zone.look === "aside" && !zone.tapped)) return [];
  return zone.kind !== "pile" && (zone.asked || zone.cards.some(Boolean)) ? uncovered(boxes) : boxes;
}

/** The least box that holds all these. @param {Box[]} boxes */
function around(boxes) {
  const [x, y] = [Math.min(...boxes.map((b) => b.x)), Math.min(...boxes.map((b) => b.y))];
  const w = Math.max(...boxes.map((box) => box.x + box.w)) - x;
  return { x, y, w, h: Math.max(...boxes.map((box) => box.y + box.h)) - y };
}
