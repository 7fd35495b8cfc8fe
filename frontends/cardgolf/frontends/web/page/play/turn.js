/** A chance to move, in turn or out of it: what glows, what the dock says, and what the taps make. */

import { attempt, button, toast } from "../controls.js";
import { set } from "../dom.js";
import { keepFocus } from "../table/keys.js";
import { meaningChanged } from "../tap-guard.js";
import { profile } from "../visitor.js";
import { t } from "../words.js";
import { idleDock } from "./idle.js";
import { lessonFor } from "./lessons.js";
import { Picker } from "./picker.js";
import { isAside } from "./session.js";

/** @import { Offer, Tap, View } from "../types.js" */

export class Turn {
  /** @type {Offer | undefined} */
  #hinted;
  /** How many of the moves that were sent have yet to come back as events. */
  #sent = 0;
  #open = true;
  /** A button outlives the redrawing of the dock, so that a double tap can confirm it. */
  #buttons = /** @type {Map<Offer, HTMLElement>} */ (new Map());
  #confirm = button(t("Confirm"), () => this.#play(this.picker.picked), { look: "primary" });
  #lesson;
  #seats;

  /**
   * @param {View} view The one on the screen.
   * @param {Map<Offer, number>} offers Each with the seat that would make it.
   * @param {import("./session.js").Session} session
   * @param {import("../table/stage.js").Stage} stage
   */
  constructor(view, offers, session, stage) {
    this.view = view;
    this.session = session;
    this.stage = stage;
    this.#seats = offers;
    /** The seat on the screen, if the game waits for it. */
    this.awaited = view.waiting.find((seat) => seat === view.seat) ?? null;
    this.picker = new Picker([...offers.keys()], profile.confirm);
    meaningChanged(stage.board.element);
    this.draw();
    const learner = session.shared ? (view.players[view.seat ?? -1]?.name ?? "") : "";
    this.#lesson = lessonFor({ ...view, offers: this.picker.offers }, learner);
    if (this.#lesson) stage.teach(this.#lesson.element);
  }

  /**
   * Go on in the next view, if it is a part of our own choice or changes nothing for us.
   * @param {View} view As the same seat sees it.
   */
  outlasts(view) {
    const { awaited: seat, view: before } = this;
    if (seat === null) return false;
    /** @type {(each: View) => string} */
    const ours = ({ offers, zones }) =>
      JSON.stringify([
        offers,
        zones.filter((z) => z.seat !== view.last.seat && z.name !== "stock"),
      ]);
    const own = view.last.type === "played" && view.last.seat === seat;
    const lasts = own
      ? this.#sent > 1 && view.waiting.includes(seat)
      : isAside(before, view, seat) &&
        this.#seats.size === view.offers.length &&
        ours(before) === ours(view);
    if (lasts) [this.view, this.#sent] = [view, this.#sent - Number(own)];
    return lasts;
  }

  /** @param {Tap} tap */
  tap(tap) {
    if (this.#sent) return;
    const { picker } = this;
    const fresh = !picker.begun;
    const offer = picker.tap(tap);
    if (!offer && fresh && !picker.begun && picker.live.length)
      this.stage.tell(t("Tap one of the cards that glow."));
    this.#decided(offer);
  }

  cancel() {
    if (this.#sent) return;
    this.picker.cancel();
    this.draw();
  }

  async hint() {
    if (!this.session.access.hints || this.#sent || this.awaited === null) return;
    const { move, reason } = await this.session.send("hint", this.awaited);
    if (!this.#open) return;
    this.#hinted = this.view.offers.find((offer) => offer.move === move);
    this.stage.tell(reason);
    this.cancel();
  }

  /** The game has gone on. */
  close() {
    this.#open = false;
    this.#lesson?.element.remove();
    this.stage.prompt(this.#sent ? this.view.prompt : "");
    this.stage.board.spots.mark({});
  }

  draw() {
    const { picker, stage, view } = this;
    if (!this.#open) return;
    const chosen = [...picker.path, ...picker.picked.flatMap((offer) => offer.taps)];
    if (this.#sent) {
      stage.board.spots.mark({ chosen: this.#sent < picker.picked.length ? [] : chosen });
      return stage.prompt(view.prompt);
    }
    const next =
      picker.pending && picker.path.length ? new Picker(picker.offers, false).live : picker.live;
    const live = next.filter(([, offer]) => !picker.picked.includes(offer));
    set(this.#confirm, { "data-move": picker.picked.map((offer) => offer.move).join(", ") });
    stage.board.spots.mark({ live, chosen, hinted: this.#hinted?.taps });
    const buttons = picker.buttons.map((offer) => this.#button(offer));
    if (picker.begun) {
      const cancel = button(t("Cancel"), () => this.cancel(), { look: "round", symbol: "close" });
      stage.prompt(this.#prompt(), ...buttons, picker.complete && this.#confirm, cancel);
    } else if (this.awaited === null) {
      const [text, ...others] = idleDock(view, this.session);
      stage.prompt(`${text} ${t("You may move out of turn.")}`, ...buttons, ...others);
    } else {
      const hint = button(t("Hint"), () => this.hint(), { look: "round", symbol: "hint" });
      const helps = this.session.access.hints && view.offers.length > 1;
      stage.prompt(this.#prompt(), ...buttons, helps && hint);
    }
    if (picker.pending && !picker.path.length) this.#buttons.get(picker.pending)?.focus();
    keepFocus(stage.element);
  }

  /** @param {Offer} offer */
  #button(offer) {
    const { picker } = this;
    const only = picker.offers.length === 1 && this.awaited !== null;
    const urged = only || offer === picker.pending || picker.picked.includes(offer);
    const look = urged ? "primary" : offer.move === this.#hinted?.move ? "hinted" : "";
    const element =
      this.#buttons.get(offer) ?? button(offer.label, () => this.#decided(picker.press(offer)));
    this.#buttons.set(offer, element);
    return set(element, { class: `button ${look}`, "data-move": offer.move });
  }

  #prompt() {
    const { pending, path, buttons, picked, complete } = this.picker;
    if (pending) return t("{move}: tap again to confirm.", { move: pending.label });
    if (path.length) return buttons.length ? t("Choose one.") : t("Now tap the other card.");
    if (complete) return picked.map((offer) => offer.label).join(" · ");
    if (picked.length) return t("Choose {more} more.", { more: picked[0].choose - picked.length });
    if (this.#hinted) return t("Hint: {move}.", { move: this.#hinted.label });
    const { prompt, players, seat } = this.view;
    return this.session.shared && seat !== null ? `${players[seat].label} — ${prompt}` : prompt;
  }

  /** @param {Offer | null} offer */
  #decided(offer) {
    if (offer || this.picker.begun) this.#lesson?.learn();
    if (offer) attempt(() => this.#play([offer]));
    else this.draw();
  }

  /**
   * The stream brings what follows, so a reply matters only if it is a refusal.
   * @param {Offer[]} offers Of one seat.
   */
  async #play(offers) {
    const seat = this.#seats.get(offers[0]);
    if (!this.#open || this.#sent || seat === undefined) return;
    this.#sent = offers.length;
    this.draw();
    try {
      const moves = offers.map((offer) => offer.move);
      const warning = await this.session.play(seat, moves, this.view.version);
      if (warning) toast(warning);
    } catch (error) {
      this.#sent = 0;
      // Some of the moves may have stood.
      if (offers.length > 1) {
        this.#seats = new Map(this.view.offers.map((offer) => [offer, seat]));
        this.picker = new Picker(this.view.offers, profile.confirm);
      }
      this.cancel();
      throw error;
    }
  }
}
