/** From taps to a move. All that it knows of a game is the view's offers. */

import { covers } from "../table/spots.js";

/** @import { Offer, Tap } from "../types.js" */

export class Picker {
  /** The taps so far. @type {Tap[]} */
  path = [];
  /** The offer that waits for its second tap. @type {Offer | null} */
  pending = null;
  /** The offers so far, where several are to be chosen and confirmed together. @type {Offer[]} */
  picked = [];

  /**
   * @param {Offer[]} offers
   * @param {boolean} careful Whether a move needs confirming.
   */
  constructor(offers, careful) {
    this.offers = offers;
    this.careful = careful;
  }

  get begun() {
    return this.path.length > 0 || this.pending !== null || this.picked.length > 0;
  }

  /** Whether as many have been picked as are wanted. */
  get complete() {
    return this.picked.length === this.picked[0]?.choose;
  }

  /** What may be tapped next, and for which offer. @returns {[Tap, Offer][]} */
  get live() {
    const { length } = this.path;
    return this.#following(this.path).flatMap((offer) =>
      offer.taps[length] ? [[offer.taps[length], offer]] : [],
    );
  }

  /** The offers whose taps are all made. More than one, or one with no taps, is a button. */
  get buttons() {
    return this.#following(this.path).filter((offer) => offer.taps.length === this.path.length);
  }

  /**
   * @param {Tap} tap
   * @returns {Offer | null} The move, once it is decided.
   */
  tap(tap) {
    const last = this.path.at(-1);
    const again = last && covers(last, tap);
    if (again && this.pending) return this.pending;
    // Go on from the taps so far; failing that, take this one as a change of mind.
    const paths = [this.path, ...(again ? [] : [this.path.slice(0, -1), []])].map((path) => [
      ...path,
      tap,
    ]);
    this.path = paths.find((path) => this.#following(path).length) ?? [];
    this.pending = null;
    const [only, ...others] = this.buttons;
    return this.path.length && only && !others.length && !this.live.length
      ? this.press(only)
      : null;
  }

  /**
   * @param {Offer} offer
   * @returns {Offer | null} The move, once it is decided.
   */
  press(offer) {
    if (offer.choose > 1) {
      const others = this.picked.filter((each) => each !== offer);
      this.picked = others.length < this.picked.length ? others : [...others, offer];
      this.path = [];
      return null;
    }
    if (!this.careful || this.pending === offer) return offer;
    this.pending = offer;
    return null;
  }

  cancel() {
    [this.path, this.pending, this.picked] = [[], null, []];
  }

  /** @param {Tap[]} path */
  #following(path) {
    const [first] = this.picked;
    const alike = this.offers.filter(({ choose }) => !first || choose === first.choose);
    return (this.complete ? this.picked : alike).filter(({ taps }) =>
      path.every((tap, n) => taps[n] && covers(taps[n], tap)),
    );
  }
}
