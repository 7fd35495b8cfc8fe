/** A chance to move, in turn or out of it: what glows, what the dock says, and what the taps make. */

import { attempt, button, toast } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { keepFocus } from "../table/keys.js";
import { covers } from "../table/spots.js";
import { meaningChanged } from "../tap-guard.js";
import { profile } from "../visitor.js";
import { t } from "../words.js";
import { idleDock } from "./idle.js";
import { lessonFor } from "./lessons.js";
import { numberControl } from "./number.js";
import { Picker } from "./picker.js";
import { isAside } from "./session.js";

/** @import { Offer, Tap, View } from "../types.js" */

/** The seconds for which a chance to interrupt stays open. */
const MOMENT = 8;

export class Turn {
  /** The move, or the several of one choice. @type {Offer[]} */
  #hinted = [];
  /** The moves that were sent. @type {Offer[]} */
  #made = [];
  /** Taps that came while a move was on its way. @type {Tap[]} */
  #early = [];
  /** A card that has one place goes at once, but the hand may still tap that place. */
  #needless = { taps: /** @type {Tap[]} */ ([]), until: 0 };
  #moment = 0;
  #secondsLeft = h("b", { class: "seconds", role: "timer" });
  /** How many of the moves that were sent have yet to come back as events. */
  #sent = 0;
  #open = true;
  /** A button outlives the redrawing of the dock, so that a double tap can confirm it. */
  #buttons = /** @type {Map<Offer, HTMLElement>} */ (new Map());
  #confirm = button(t("Confirm"), () => this.#play(this.picker.chosen), { look: "primary" });
  #lesson;
  #seats;

  /**
   * @param {View} view The one on the screen.
   * @param {Map<Offer, number>} offers Each with the seat that would make it.
   * @param {import("./session.js").Session} session
   * @param {import("../table/stage.js").Stage} stage
   * @param {Turn | null} earlier The one whose move led straight here.
   */
  constructor(view, offers, session, stage, earlier) {
    this.view = view;
    this.session = session;
    this.stage = stage;
    this.#seats = offers;
    /** The seat on the screen, if the game waits for it. */
    this.awaited = view.waiting.find((seat) => seat === view.seat) ?? null;
    this.picker = this.#picker();
    if (earlier) this.#needless = earlier.#needless;
    const same = (/** @type {Tap} */ tap) => earlier !== null && earlier.#stillMeans(tap, this);
    meaningChanged(stage.board.element, stage.board.spots.where(same));
    if (view.held_open && this.awaited !== null && !session.shared) this.#countDown(MOMENT);
    this.draw();
    const learner = session.shared ? (view.players[view.seat ?? -1]?.name ?? "") : "";
    const own = this.picker.offers.filter((offer) => this.awaited === null || !this.#isForeign(offer));
    this.#lesson = lessonFor({ ...view, offers: own }, learner);
    if (this.#lesson) stage.teach(this.#lesson.element);
    for (const tap of earlier ? earlier.#early.filter(same) : []) this.tap(tap);
  }

  #picker() {
    const careful = (/** @type {Offer} */ offer) =>
      profile.confirm || Boolean(offer.confirm) || (this.awaited !== null && this.#isForeign(offer));
    return new Picker([...this.#seats.keys()], careful);
  }

  /** Whether it is a move of someone else at this device. @param {Offer} offer */
  #isForeign(offer) {
    return this.#seats.get(offer) !== this.view.seat;
  }

  /**
   * Whether a tap would make the same move in the next turn, and one like that which was just made.
   * The very same move is taken for a double tap, except in a game for one.
   * @param {Tap} tap
   * @param {Turn} next
   */
  #stillMeans(tap, next) {
    const [was, is] = [this, next].map(({ picker }) => new Picker(picker.offers).tap(tap)?.move);
    const made = this.#made[0]?.move ?? "";
    const alike = was !== made && was?.split(" ")[0] === made.split(" ")[0];
    return was !== undefined && was === is && (alike || this.view.players.length === 1);
  }

  /** A player who lets a chance to interrupt go by has declined it. @param {number} seconds */
  #countDown(seconds) {
    const decline = this.picker.offers.find(({ move }) => move === "decline");
    if (!decline || this.session.signal.aborted) return;
    fill(this.#secondsLeft, t("{seconds} s", { seconds }));
    if (!seconds) attempt(() => this.#play([decline]));
    else this.#moment = setTimeout(() => this.#countDown(seconds - Number(!this.picker.begun)), 1000);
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
    const { taps, until } = this.#needless;
    if (performance.now() < until && taps.some((other) => covers(other, tap))) return;
    if (this.#sent) return void this.#early.push(tap);
    if (!this.#open) return;
    const { picker } = this;
    const fresh = !picker.begun;
    const offer = picker.tap(tap);
    if (!offer && fresh && !picker.begun && picker.live.length)
      this.stage.tell(t("Tap one of the cards that glow."));
    this.#decided(offer);
  }

  /** Whether a card may be dragged. If so, the places that it can go to glow. @param {Tap} from */
  lift(from) {
    const { picker, view } = this;
    const its = new Picker(picker.offers).live.filter(([tap]) => covers(tap, from));
    if (this.#sent || !this.#open || picker.picked.length || !its.length) return false;
    if (its.every(([, { taps, any_order: isSet }]) => taps.length < 2 || isSet))
      return view.zones.some(({ zone, kind }) => zone === from.zone && kind === "hand");
    [picker.path, picker.pending] = [[from], null];
    this.draw();
    return true;
  }

  /**
   * @param {Tap} from
   * @param {Tap | null} to
   * @param {boolean} thrown Whether it went from a hand towards the middle.
   * @returns {boolean} Whether that made a move.
   */
  drop(from, to, thrown) {
    const { picker } = this;
    const aimed = picker.path.length === 1 && picker.path[0] === from;
    if (aimed && to && picker.live.some(([tap]) => covers(tap, to))) this.tap(to);
    else if (aimed) this.cancel();
    else if (thrown) this.tap(from);
    return this.#sent > 0;
  }

  cancel() {
    if (this.#sent) return;
    this.picker.cancel();
    this.draw();
  }

  async hint() {
    if (!this.session.access.hints || this.#sent || this.awaited === null) return;
    const { move, rest, reason } = await this.session.send("hint", this.awaited);
    if (!this.#open) return;
    this.#hinted = this.view.offers.filter((offer) => [move, ...rest].includes(offer.move));
    this.#buttons.clear();
    this.stage.tell(reason);
    this.cancel();
  }

  /** The game has gone on. */
  close() {
    this.#open = false;
    clearTimeout(this.#moment);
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
      picker.pending && picker.path.length ? new Picker(picker.offers).live : picker.live;
    const live = next.filter(([, offer]) => !picker.picked.includes(offer));
    set(this.#confirm, { "data-move": picker.picked.map((offer) => offer.move).join(", ") });
    const foreign = this.awaited === null ? [] : picker.offers.filter((offer) => this.#isForeign(offer));
    const hinted = this.#hinted.flatMap((offer) => offer.taps);
    stage.board.spots.mark({ live, chosen, hinted, foreign });
    const buttons = picker.controls.map((offers) => this.#control(offers));
    if (this.#moment) buttons.push(this.#secondsLeft);
    if (picker.begun) {
      const cancel = button(t("Cancel"), () => this.cancel(), { look: "round", symbol: "close" });
      stage.prompt(this.#prompt(), ...buttons, picker.chosen.length > 0 && this.#confirm, cancel);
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

  /** @param {Offer[]} offers One, or several that differ only in a number. */
  #control(offers) {
    const [{ picker }, [offer]] = [this, offers];
    const hinted = offers.find(({ move }) => this.#hinted.some((each) => each.move === move));
    const press = (/** @type {Offer} */ pressed) => this.#decided(this.picker.press(pressed));
    const element =
      this.#buttons.get(offer) ??
      (offers.length > 1 ? numberControl(offers, press, hinted) : button(offer.label, () => press(offer)));
    this.#buttons.set(offer, element);
    if (offers.length > 1) return element;
    const only = picker.begun ? picker.buttons.length === 1 && picker.path.length > 0 : picker.offers.length === 1 && this.awaited !== null;
    const urged = only || offer === picker.pending || picker.picked.includes(offer);
    const look = urged ? "primary" : hinted ? "hinted" : "";
    return set(element, { class: `button ${look}`, "data-move": offer.move });
  }

  #prompt() {
    const { pending, path, buttons, picked, chosen, live } = this.picker;
    const adding = live.some(([, offer]) => offer.any_order);
    if (pending) return t("{move}: tap again to confirm.", { move: pending.label });
    if (path.length && adding) return buttons.length ? t("Add a card that glows, or confirm.") : t("Add a card that glows.");
    if (path.length && buttons.length) return buttons.length > 1 || live.length ? t("Choose one.") : t("Confirm");
    if (path.length) return live.every(([{ slot }]) => slot === null) ? t("Now tap where it goes.") : t("Now tap the other card.");
    const labels = (/** @type {Offer[]} */ offers) => offers.map((offer) => offer.label).join(" · ");
    if (chosen.length) return labels(picked);
    if (picked.length) return t("Choose {more} more.", { more: (picked[0].least ?? picked[0].choose) - picked.length });
    if (this.#hinted.length) return t("Hint: {move}.", { move: labels(this.#hinted) });
    const { prompt, players, seat } = this.view;
    return this.session.shared && seat !== null ? `${players[seat].label} — ${prompt}` : prompt;
  }

  /** @param {Offer | null} offer */
  #decided(offer) {
    // A lesson that went after a first tap would shift the cards under the second.
    if (offer || this.picker.chosen.length) this.#lesson?.learn();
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
    [this.#sent, this.#made] = [offers.length, offers];
    const untapped = this.picker.path.length ? offers[0].taps.slice(this.picker.path.length) : [];
    this.#needless = { taps: untapped.filter(({ slot }) => slot === null), until: performance.now() + 1000 };
    this.draw();
    try {
      const moves = offers.map((offer) => offer.move);
      const warning = await this.session.play(seat, moves, this.view.version);
      if (warning) toast(warning);
    } catch (error) {
      [this.#sent, this.#early] = [0, []];
      // Some of the moves may have stood.
      if (offers.length > 1) {
        this.#seats = new Map(this.view.offers.map((offer) => [offer, seat]));
        this.picker = this.#picker();
      }
      this.cancel();
      throw error;
    }
  }
}
