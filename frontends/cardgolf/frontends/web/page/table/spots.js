/**
 * The buttons that lie over the cards: what a finger taps, the keyboard reaches and a screen
 * reader names. A spot outlives the cards in it, and so does its focus.
 */

import { cardName } from "../art/faces.js";
import { h, put, set } from "../dom.js";
import { capital, t } from "../words.js";
import { FEW, FINGER, isBlind, isDrawn, uncovered } from "./shapes.js";

/** @import { Effect, Moved, Offer, Tap, View, Zone } from "../types.js" */
/** @typedef {{element: HTMLButtonElement, tap: Tap, name: string, covered: boolean, held: boolean}} Spot */
/** @typedef {{live?: [Tap, Offer][], chosen?: Tap[], hinted?: Tap[], faulted?: Tap[], foreign?: Offer[]}} Marks `foreign` offers are another player's. */

/** Whether a tap that a move asks for is made by touching `spot`. @type {(asked: Tap, spot: Tap) => boolean} */
export const covers = (asked, spot) =>
  asked.zone === spot.zone && (asked.slot === null || [asked.slot, ...(asked.others ?? [])].some((slot) => slot === spot.slot));

export class Spots {
  element = h("div", { class: "spots", role: "group", "aria-label": t("The table") });
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Marks} */
  #marks = {};
  #tapped;
  /** Cards that have come from another player stay marked until one leaves that hand. @type {Moved[]} */
  #received = [];

  /** @param {(tap: Tap, live: boolean, byFinger: boolean) => void} tapped */
  constructor(tapped) {
    this.#tapped = tapped;
  }

  /**
   * @param {import("./scene.js").Scene} scene
   * @param {import("./shapes.js").Laid[]} zones
   * @param {import("./shapes.js").Plan} plan
   */
  lay({ view, effects, result }, zones, plan) {
    const changed =
      result || effects.some(({ kind }) => kind === "dealt") ? [] : effects.flatMap(touched);
    for (const effect of effects)
      if (effect.kind === "dealt") this.#received = [];
      else if (effect.kind === "moved") {
        this.#received = this.#received.filter(({ target }) => target !== effect.source);
        if (changesHands(effect)) this.#received.push(effect);
      }
    const stale = new Set(this.#spots.keys());
    for (const zone of zones) {
      const place = plan.places.get(zone.zone);
      if (!place || (zone.look === "trick" && !zone.cards.length)) continue;
      const closed = isBlind(zone) && (zone.tapped || zone.cards.length > FEW);
      const whole = zone.kind === "pile" || !zone.cards.length || closed;
      const boxes = whole ? [closed ? roomy(place.box, zone.tapped) : (place.cards.at(-1) ?? place.box)] : uncovered(place.cards);
      const received = this.#received.flatMap(({ target, cards }) => (target === zone.zone ? cards : []));
      for (const [n, box] of boxes.entries()) {
        const covered = zone.look === "down" && n < boxes.length - 1;
        if (covered && !zone.cards[n]) continue;
        const tap = { zone: zone.zone, slot: whole ? null : n + 1 };
        const key = `${tap.zone} ${tap.slot}`;
        const element = this.#spots.get(key)?.element ?? this.#added(tap);
        element.classList.toggle("changed", !whole && changed.some((other) => covers(other, tap)));
        element.classList.toggle("received", !whole && !result && received.includes(zone.cards[n] ?? ""));
        element.classList.toggle("loose", zone.kind !== "grid");
        Object.assign(put(element, box).style, {
          zIndex: isDrawn(zone) ? 400 : n,
          borderRadius: `${(place.cards[0] ?? box).w * 0.09}px`,
          rotate: `${box.tilt ?? 0}deg`,
        });
        this.#spots.set(key, { element, tap, name: spotName(view, zone, tap.slot), covered, held: zone.kind === "hand" && !whole });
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
    const inUse = [...(marks.live ?? []).map(([tap]) => tap), ...(marks.chosen ?? [])].map(({ zone }) => zone);
    for (const { element, tap, name, covered, held } of this.#spots.values()) {
      // A whole column is marked on its last card.
      const means = (/** @type {Tap} */ other) => covers(other, tap) && !(covered && other.slot === null);
      const among = (/** @type {Tap[]} */ taps = []) => taps.some(means);
      const offers = (marks.live ?? []).filter(([next]) => means(next));
      const action = offers.length === 1 ? offers[0][1].label : null;
      element.classList.toggle("live", offers.length > 0);
      element.classList.toggle("idle", held && inUse.includes(tap.zone) && !offers.length && !among(marks.chosen));
      element.classList.toggle("foreign", offers.length > 0 && offers.every(([, offer]) => marks.foreign?.includes(offer)));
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

  /** What a tap at a point of the screen would touch. @type {(x: number, y: number) => Tap | null} */
  at(x, y) {
    const element = document.elementFromPoint(x, y);
    return [...this.#spots.values()].find((spot) => spot.element === element)?.tap ?? null;
  }

  /** @param {(tap: Tap) => boolean} wanted */
  where(wanted) {
    return [...this.#spots.values()].flatMap(({ tap, element }) => (wanted(tap) ? [element] : []));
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
 * A closed hand that can be tapped is at least as large as a finger.
 * @type {(box: import("./shapes.js").Box, tapped?: boolean) => import("./shapes.js").Box}
 */
function roomy(box, tapped) {
  const w = Math.max(box.w, FINGER);
  return tapped ? { x: box.x - (w - box.w) / 2, y: box.y, w, h: Math.max(box.h, FINGER) } : box;
}

/** Whether cards go from one player to another. @param {Moved} effect */
export function changesHands({ source, target }) {
  const [giver, taker] = [source, target].map((zone) => zone.split("/")[1]);
  return Boolean(giver && taker) && giver !== taker;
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
  const seat = (slot ? zone.played_by?.[slot - 1] : null) ?? zone.seat;
  const owner = seat === null ? [] : [view.players[seat].label];
  const backs = zone.look === "down" && slot && slot === zone.cards.findIndex(Boolean) + 1 ? slot - 1 : 0;
  const where = zone.kind === "grid" && slot ? t("slot {slot}", { slot }) : zone.label;
  const count = slot ? [] : [t("{count} card|{count} cards", { count: zone.cards.length })];
  if (backs) count.push(t("on {number} face down", { number: backs }));
  if (seat !== null && seat === zone.winner) count.push(t("takes the trick"));
  const face = zone.cards.at(slot ? slot - 1 : -1);
  return `${capital([...owner, where].join(", "))}: ${[...(face === undefined ? [] : [cardName(face)]), ...count].join(", ")}`;
}
