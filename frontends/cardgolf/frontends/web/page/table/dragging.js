/** Dragging a card to its place. It only ever makes the taps that a finger could have made. */

import { meaningChanged } from "../tap-guard.js";

/** @import { Tap } from "../types.js" */
/** @import { Card } from "./card.js" */
/**
 * @typedef {object} Hands Whoever plays at a table.
 * @property {(tap: Tap) => void} tap
 * @property {(from: Tap) => boolean} [lift] Whether a card may be dragged now.
 * @property {(from: Tap, to: Tap | null, thrown: boolean) => boolean} [drop] Whether that made a move.
 */

/** Less movement than this is an unsteady tap. */
const SLOP = 12;

/**
 * @param {import("./spots.js").Spots} spots
 * @param {(from: Tap) => Card[]} cardsAt A card, with any that come along with it.
 * @param {Hands} hands
 */
export function listenForDrags(spots, cardsAt, { lift, drop }) {
  spots.element.addEventListener("pointerdown", (down) => {
    const from = spots.at(down.clientX, down.clientY);
    if (!from || !lift || !drop || !down.isPrimary || down.button) return;
    const gesture = new AbortController();
    /** @type {Card[] | undefined} */
    let cards;
    /** @type {(event: PointerEvent) => [number, number]} */
    const offset = (event) => [event.clientX - down.clientX, event.clientY - down.clientY];
    /** @param {PointerEvent} event */
    const moved = (event) => {
      if (!cards && Math.hypot(...offset(event)) > SLOP) cards = lift(from) ? cardsAt(from) : [];
      for (const card of cards ?? []) card.carry(...offset(event));
    };
    /** @param {PointerEvent} event */
    const ended = (event) => {
      gesture.abort();
      if (!cards?.length) return;
      meaningChanged(spots.element); // or a card that is put back would count as tapped
      const [x, y] = offset(event);
      const meant = event.type === "pointerup";
      const to = meant ? spots.at(event.clientX, event.clientY) : null;
      const thrown = meant && to?.zone !== from.zone && y < -(cards[0].box?.h ?? 0) / 2;
      const made = drop(from, to?.zone === from.zone ? null : to, thrown);
      for (const card of cards) card.drop(x, y, made);
    };
    addEventListener("pointermove", moved, gesture);
    addEventListener("pointerup", ended, gesture);
    addEventListener("pointercancel", ended, gesture);
  });
}
