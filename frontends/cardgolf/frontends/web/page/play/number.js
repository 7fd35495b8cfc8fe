/** One control for moves that differ only in a number, such as bids. */

import { button } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { figure, t } from "../words.js";

/** @import { Offer } from "../types.js" */

/**
 * @param {Offer[]} offers From the least to the most.
 * @param {(offer: Offer) => unknown} chosen
 * @param {Offer} [start]
 */
export function numberControl(offers, chosen, start) {
  const slider = h("input", { type: "range", max: offers.length - 1, "aria-label": t("How much") });
  const make = button("", () => chosen(offers[slider.valueAsNumber]));
  const show = (/** @type {number} */ place) => {
    slider.valueAsNumber = place;
    const { label, move } = offers[slider.valueAsNumber];
    set(slider, { "aria-valuetext": label });
    fill(set(make, { "data-move": move }), label);
  };
  slider.oninput = () => show(slider.valueAsNumber);
  show(start ? offers.indexOf(start) : 0);
  /** @type {(label: string, symbol: "dash" | "plus", by: number) => HTMLElement} */
  const step = (label, symbol, by) =>
    button(label, () => show(slider.valueAsNumber + by), { look: "round", symbol });
  const ends = [offers[0], offers[offers.length - 1]].map(({ number }) => h("small", {}, figure(number ?? 0)));
  return h("div", { class: "number" }, step(t("Less"), "dash", -1), h("div", {}, slider, ends), step(t("More"), "plus", 1), make);
}
