/** From taps to a move. All that it knows of a game is the view's offers. */

import { covers } from "../table/spots.js";

/** @import { Offer, Tap } from "../types.js" */

/** More offers than this, which differ only in a number, share one control. */
const LISTED = 4;

export class Picker {
  /** The taps so far. @type {Tap[]} */
  path = [];
  /** The offer that waits for its second tap. @type {Offer | null} */
  pending = null;
  /** The offers so far, where several are to be chosen and confirmed together. @type {Offer[]} */
  picked = [];

  /**
   * @param {Offer[]} offers
   * @param {(offer: Offer) => boolean} careful Whether a move needs confirming.
   */
  constructor(offers, careful = () => false) {
    this.offers = offers;
    this.careful = careful;
  }

  get begun() {
    return this.path.length > 0 || this.pending !== null || this.picked.length > 0;
  }

  /** Whether as many have been picked as may be. */
  get complete() {
    return this.picked.length === this.picked[0]?.choose;
  }

  /** The moves to send for the picks, once they are enough. */
  get chosen() {
    const [first] = this.picked;
    if (!first || this.complete) return this.picked;
    const enough = first.finish && this.picked.length >= (first.least ?? 0);
    return enough ? [...this.picked, { ...first, move: first.finish ?? "", taps: [] }] : [];
  }

  /** What may be tapped next, and for which offer. @returns {[Tap, Offer][]} */
  get live() {
    return this.#following(this.path).flatMap(({ offer, left }) =>
      left.slice(0, offer.any_order ? undefined : 1).map((tap) => /** @type {[Tap, Offer]} */ ([tap, offer])),
    );
  }

  /** The offers whose taps are all made. More than one, or one with no taps, is a button. */
  get buttons() {
    return this.#following(this.path).flatMap(({ offer, left }) => (left.length ? [] : offer));
  }

  /** The buttons, with those that differ only in a number as one list. @returns {Offer[][]} */
  get controls() {
    const { buttons } = this;
    const verb = (/** @type {Offer} */ offer) => offer.number !== undefined && offer.move.split(" ")[0];
    return buttons.flatMap((offer) => {
      const alike = verb(offer) ? buttons.filter((other) => verb(other) === verb(offer)) : [];
      return alike.length <= LISTED ? [[offer]] : alike[0] === offer ? [alike] : [];
    });
  }

  /**
   * @param {Tap} tap
   * @returns {Offer | null} The move, once it is decided.
   */
  tap(tap) {
    const last = this.path.at(-1);
    const again = last && covers(last, tap);
    if (this.pending && again) return this.pending;
    this.pending = null;
    const inSet = this.#following(this.path).some(({ offer }) => offer.any_order);
    if (inSet && this.path.some((made) => covers(made, tap))) {
      this.path = this.path.filter((made) => !covers(made, tap));
      return null;
    }
    // Go on from the taps so far; failing that, take this one as a change of mind.
    const paths = [this.path, ...(again ? [] : [this.path.slice(0, -1), []])].map((path) => [
      ...path,
      tap,
    ]);
    this.path = paths.find((path) => this.#following(path).length) ?? [];
    const [only, ...others] = this.path.length ? this.#following(this.path) : [];
    if (!only || others.length) return null;
    // A card that can do only one thing needs no more taps. Several of one zone are confirmed.
    const { offer, left } = only;
    const several = offer.taps.filter(({ zone }) => zone === tap.zone).length > 1;
    if (several && offer.any_order) this.path.push(...left);
    return several && (offer.any_order || left.length) ? null : this.press(offer);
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
    if (!this.careful(offer) || this.pending === offer) return offer;
    this.pending = offer;
    return null;
  }

  cancel() {
    [this.path, this.pending, this.picked] = [[], null, []];
  }

  /** The offers that some taps may lead to, each with the taps that it still needs. @param {Tap[]} path */
  #following(path) {
    const [first] = this.picked;
    const alike = this.offers.filter(({ choose }) => !first || choose === first.choose);
    return (this.complete ? this.picked : alike).flatMap((offer) => {
      const left = [...offer.taps];
      const fits = path.every((tap) => {
        const made = left.findIndex((asked) => covers(asked, tap));
        return (offer.any_order ? made >= 0 : made === 0) && left.splice(made, 1);
      });
      return fits ? [{ offer, left }] : [];
    });
  }
}
