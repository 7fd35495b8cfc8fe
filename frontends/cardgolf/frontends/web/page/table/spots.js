/**
 * The buttons that lie over the cards: what a finger taps, the keyboard reaches and a screen
 * reader names. A spot outlives the cards in it, and so does its focus.
 */

import { cardName } from "../art/faces.js";
import { h, put, set } from "../dom.js";
import { capital, t } from "../words.js";
import { isDrawn } from "./layout.js";
import { uncovered } from "./shapes.js";

/** @import { Effect, Offer, Tap, View, Zone } from "../types.js" */
/** @typedef {{element: HTMLButtonElement, tap: Tap, name: string}} Spot */
/** @typedef {{live?: [Tap, Offer][], chosen?: Tap[], hinted?: Tap[], faulted?: Tap[]}} Marks */

/** Whether a tap that a move asks for is made by touching `spot`. @type {(asked: Tap, spot: Tap) => boolean} */
export const covers = (asked, spot) =>
  asked.zone === spot.zone && [null, spot.slot].includes(asked.slot);

export class Spots {
  element = h("div", { class: "spots", role: "group", "aria-label": t("The table") });
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Marks} */
  #marks = {};
  #tapped;

  /** @param {(tap: Tap, live: boolean, byFinger: boolean) => void} tapped */
  constructor(tapped) {
    this.#tapped = tapped;
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {Zone[]} zones
   * @param {import("./layout.js").Plan} plan
   */
  lay({ view, effects, result }, zones, plan) {
    const changed =
      result || effects.some(({ kind }) => kind === "dealt") ? [] : effects.flatMap(touched);
    const stale = new Set(this.#spots.keys());
    for (const zone of zones) {
      const place = plan.places.get(zone.zone);
      if (!place) continue;
      const whole = zone.kind === "pile" || !zone.cards.length;
      const boxes = whole ? [place.cards.at(-1) ?? place.box] : uncovered(place.cards);
      for (const [n, box] of boxes.entries()) {
        const tap = { zone: zone.zone, slot: whole ? null : n + 1 };
        const key = `${tap.zone} ${tap.slot}`;
        const element = this.#spots.get(key)?.element ?? this.#added(tap);
        element.classList.toggle("changed", !whole && changed.some((other) => covers(other, tap)));
        Object.assign(put(element, box).style, {
          zIndex: isDrawn(zone) ? 400 : n,
          borderRadius: `${(place.cards[0] ?? box).w * 0.09}px`,
          rotate: `${box.tilt ?? 0}deg`,
        });
        this.#spots.set(key, { element, tap, name: spotName(view, zone, tap.slot) });
        stale.delete(key);
      }
    }
    for (const key of stale) {
      this.#spots.get(key)?.element.remove();
      this.#spots.delete(key);
    }
    this.mark(this.#marks);
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    for (const { element, tap, name } of this.#spots.values()) {
      const among = (/** @type {Tap[]} */ taps = []) => taps.some((other) => covers(other, tap));
      const offers = (marks.live ?? []).filter(([next]) => covers(next, tap));
      const action = offers.length === 1 ? offers[0][1].label : null;
      element.classList.toggle("live", offers.length > 0);
      element.classList.toggle("hinted", among(marks.hinted));
      element.classList.toggle("faulted", among(marks.faulted));
      set(element, {
        "aria-label": name,
        title: action,
        "aria-disabled": !offers.length && !among(marks.chosen),
        "aria-pressed": among(marks.chosen) || null,
        tabindex: offers.length || among(marks.chosen) ? 0 : -1,
      });
    }
  }

  /** @param {Tap} tap */
  find(tap) {
    return [...this.#spots.values()].find((spot) => covers(tap, spot.tap))?.element;
  }

  clear() {
    this.#spots.clear();
    this.element.replaceChildren();
  }

  /** @param {Tap} tap */
  #added(tap) {
    const data = { "data-zone": tap.zone, "data-slot": tap.slot };
    const spot = h("button", { class: "spot", type: "button", ...data });
    // A click that a key or a screen reader makes has no count of presses.
    spot.onclick = ({ detail }) => this.#tapped(tap, spot.tabIndex >= 0, detail > 0);
    return this.element.appendChild(spot);
  }
}

/**
 * The slots that an effect filled or showed.
 * @param {Effect} effect
 * @returns {Tap[]}
 */
function touched(effect) {
  if (effect.kind === "shown") return effect.slots.map((slot) => ({ zone: effect.zone, slot }));
  const moves =
    effect.kind === "exchanged"
      ? [effect.there, effect.back]
      : effect.kind === "moved"
        ? [effect]
        : [];
  return moves.flatMap((move) =>
    move.target_slot ? [{ zone: move.target, slot: move.target_slot }] : [],
  );
}

/**
 * @param {View} view
 * @param {Zone} zone
 * @param {number | null} slot
 */
function spotName(view, zone, slot) {
  const owner = zone.seat === null ? [] : [view.players[zone.seat].label];
  const where = zone.kind === "grid" && slot ? t("slot {slot}", { slot }) : zone.label;
  const count = slot ? [] : [t("{count} card|{count} cards", { count: zone.cards.length })];
  const face = zone.cards.at(slot ? slot - 1 : -1);
  return `${capital([...owner, where].join(", "))}: ${[...(face === undefined ? [] : [cardName(face)]), ...count].join(", ")}`;
}
