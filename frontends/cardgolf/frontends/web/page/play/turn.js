/** A person's turn: what glows, what the prompt says, and the move that the taps make. */

import { attempt, button, toast } from "../controls.js";
import { set } from "../dom.js";
import { keepFocus } from "../table/keys.js";
import { meaningChanged } from "../tap-guard.js";
import { profile } from "../visitor.js";
import { t } from "../words.js";
import { lessonFor } from "./lessons.js";
import { Picker } from "./picker.js";

/** @import { Offer, Tap, View } from "../types.js" */

export class Turn {
  /** @type {Offer | undefined} */
  #hinted;
  #sent = false;
  #open = true;
  /** A button outlives the redrawing of the dock, so that a double tap can confirm it. */
  #buttons = /** @type {Map<Offer, HTMLElement>} */ (new Map());
  #lesson;

  /**
   * @param {View & {seat: number}} view
   * @param {import("./session.js").Session} session
   * @param {import("../table/stage.js").Stage} stage
   */
  constructor(view, session, stage) {
    this.view = view;
    this.session = session;
    this.stage = stage;
    this.picker = new Picker(view.offers, profile.confirm);
    meaningChanged(stage.board.element);
    this.draw();
    this.#lesson = lessonFor(view, session.shared ? (view.players[view.seat].name ?? "") : "");
    if (this.#lesson) stage.teach(this.#lesson.element);
  }

  /** @param {Tap} tap */
  tap(tap) {
    if (this.#sent) return;
    const { picker } = this;
    const fresh = !picker.path.length;
    const offer = picker.tap(tap);
    if (!offer && fresh && !picker.path.length && picker.live.length)
      this.stage.tell(t("Tap one of the cards that glow."));
    this.#decided(offer);
  }

  cancel() {
    this.picker.cancel();
    this.draw();
  }

  async hint() {
    if (!this.session.access.hints || this.#sent) return;
    const { move, reason } = await this.session.send("hint", this.view.seat);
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
    if (this.#sent) {
      stage.board.spots.mark({ chosen: picker.path });
      return stage.prompt(view.prompt);
    }
    const live =
      picker.pending && picker.path.length ? new Picker(view.offers, false).live : picker.live;
    stage.board.spots.mark({ live, chosen: picker.path, hinted: this.#hinted?.taps });
    const buttons = picker.buttons.map((offer) => {
      const look =
        offer === picker.pending || view.offers.length === 1
          ? "primary"
          : offer === this.#hinted
            ? "hinted"
            : "";
      const element =
        this.#buttons.get(offer) ?? button(offer.label, () => this.#decided(picker.press(offer)));
      this.#buttons.set(offer, element);
      return set(element, { class: `button ${look}`, "data-move": offer.move });
    });
    const begun = picker.path.length > 0 || picker.pending !== null;
    const aside = begun
      ? button(t("Cancel"), () => this.cancel(), { look: "round", symbol: "close" })
      : this.session.access.hints &&
        view.offers.length > 1 &&
        button(t("Hint"), () => this.hint(), { look: "round", symbol: "hint" });
    stage.prompt(this.#prompt(), ...buttons, aside);
    if (picker.pending && !picker.path.length)
      buttons[picker.buttons.indexOf(picker.pending)].focus();
    keepFocus(stage.element);
  }

  #prompt() {
    const { pending, path, buttons } = this.picker;
    if (pending) return t("{move}: tap again to confirm.", { move: pending.label });
    if (path.length) return buttons.length ? t("Choose one.") : t("Now tap the other card.");
    if (this.#hinted) return t("Hint: {move}.", { move: this.#hinted.label });
    const { prompt, players, seat } = this.view;
    return this.session.shared ? `${players[seat].label} — ${prompt}` : prompt;
  }

  /** @param {Offer | null} offer */
  #decided(offer) {
    if (offer || this.picker.path.length) this.#lesson?.learn();
    if (offer && this.#open) attempt(() => this.#play(offer.move));
    else this.draw();
  }

  /** The stream brings what follows, so the reply matters only if it is a refusal. @param {string} move */
  async #play(move) {
    const { view, session } = this;
    this.#sent = true;
    this.draw();
    try {
      const { warning } = await session.send("moves", view.seat, { move, version: view.version });
      session.seen.played(view, move);
      if (warning) toast(warning);
    } catch (error) {
      this.#sent = false;
      this.cancel();
      throw error;
    }
  }
}
