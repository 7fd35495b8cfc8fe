/** A move made again: the table as its maker saw it, then how the new try compares, and why. */

import { ask } from "../api.js";
import { attempt, button, sheet } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { numberControl } from "../play/number.js";
import { Picker } from "../play/picker.js";
import { keepFocus, listenToKeys } from "../table/keys.js";
import { lastScene, mainZone } from "../table/scene.js";
import { Stage } from "../table/stage.js";
import { meaningChanged } from "../tap-guard.js";
import { tempo } from "../visitor.js";
import { t } from "../words.js";

/** @import { Answer, Mistake, Offer, Tap, Retried, View } from "../types.js" */
/** @typedef {{caption: string, back: string, previous?: string, next: string, onward: string}} Frame The routes round it, and the name of the way on. */

/** An estimate in points is good to a tenth at best. @type {(lives: boolean, value: number) => number} */
export const rough = (lives, value) =>
  lives || Math.abs(value) < 0.1 ? value : Math.round(value * 10) / 10;

/** @type {(lives: boolean, lost: number) => string} */
export const cost = (lives, lost) =>
  lives
    ? t("Cost in lives: {lost}", { lost })
    : t("Cost in points: {lost}", { lost: rough(lives, lost) });

/**
 * @param {Mistake} mistake
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
export async function retry({ game, version }, frame, signal) {
  const position = await ask(`games/${game}/tries`, { body: { version }, signal });
  return new Retry(position, frame, signal).stage.element;
}

class Retry {
  /** Whether a try has been made, or is being judged. */
  #closed = false;
  #controls = h("nav", { class: "row stepper" });

  /**
   * @param {Retried} position
   * @param {Frame} frame
   * @param {AbortSignal} signal
   */
  constructor({ view, earlier, played }, frame, signal) {
    this.view = view;
    this.earlier = earlier;
    this.played = this.#offer(played);
    this.frame = frame;
    this.signal = signal;
    this.picker = new Picker(view.offers.map((offer) => ({ ...offer, choose: 1 })));
    const back = button(t("Back"), frame.back, { look: "round", symbol: "back" });
    this.stage = new Stage(view, back, { tap: (tap) => this.#tap(tap) });
    this.stage.element.classList.add("retry");
    this.stage.dock.append(this.#controls);
    this.#show(view.zones, 0);
    const player = {
      ownZone: () => mainZone(view.zones, view.seat)?.zone,
      hint: () => this.#try(null),
      cancel: () => this.#cancel(),
    };
    listenToKeys(this.stage, player, signal);
    this.#fillControls(
      button(t("Show the answer"), player.hint, { look: "round", symbol: "hint" }),
      h("span", {}, frame.caption),
      button(frame.onward, frame.next, { look: "round", symbol: "next" }),
    );
    this.#ask();
  }

  /** @param {string} move */
  #offer(move) {
    return /** @type {Offer} */ (this.view.offers.find((offer) => offer.move === move));
  }

  /** @type {(zones: View["zones"], speed: number) => void} */
  #show(zones, speed) {
    this.stage.show({ ...lastScene(this.view), zones }, this.view.seat ?? 0, speed);
  }

  /** @param {HTMLElement[]} rest */
  #fillControls(...rest) {
    const { previous } = this.frame;
    const title = t("The round so far");
    const told = this.earlier.map((line) => h("li", {}, line));
    const tell = () => sheet(title, h("ol", { class: "earlier" }, told));
    fill(
      this.#controls,
      previous && button(t("Previous mistake"), previous, { look: "round", symbol: "back" }),
      button(title, tell, { look: "round", symbol: "history" }),
      rest,
    );
  }

  #ask() {
    const { picker, stage } = this;
    stage.board.spots.mark({ live: picker.live, chosen: picker.path });
    const buttons = picker.controls.map(([offer, ...alike]) =>
      alike.length
        ? numberControl([offer, ...alike], (chosen) => this.#try(chosen))
        : set(button(offer.label, () => this.#try(offer)), { "data-move": offer.move }),
    );
    if (picker.begun) {
      const cancel = button(t("Cancel"), () => this.#cancel(), { look: "round", symbol: "close" });
      const prompt = buttons.length ? t("Choose one.") : t("Now tap the other card.");
      stage.prompt(prompt, ...buttons, cancel);
    } else stage.prompt(`${t("Find the best move.")} ${this.view.prompt}`, ...buttons);
    keepFocus(stage.element);
  }

  /** @param {Tap} tap */
  #tap(tap) {
    if (this.#closed) return;
    const offer = this.picker.tap(tap);
    if (offer) this.#try(offer);
    else this.#ask();
  }

  #cancel() {
    if (this.#closed) return;
    this.picker.cancel();
    this.#ask();
  }

  /** @param {Offer | null} tried With none the player gives up, which counts as the old move. */
  #try(tried) {
    if (this.#closed) return;
    const { stage, view, signal } = this;
    this.#closed = true;
    stage.board.spots.mark({ chosen: tried?.taps });
    stage.prompt(t("Thinking…"));
    attempt(async () => {
      const body = { version: view.version + 1, move: (tried ?? this.played).move };
      try {
        this.#answer(tried, (await ask(`games/${view.game}/tries`, { body, signal })).answer);
      } catch (error) {
        this.#closed = false;
        this.#cancel();
        throw error;
      }
    });
  }

  /**
   * @param {Offer | null} tried
   * @param {Answer} answer
   */
  #answer(tried, { right, lost, played_lost: playedLost, best, reason }) {
    const { stage, view, played, frame } = this;
    const better = this.#offer(best);
    /** @type {(look: string, text: string, lost?: number) => HTMLElement} */
    const line = (look, text, lost) =>
      h("p", { class: look }, text, !!lost && h("small", {}, cost(view.lives !== null, lost)));
    const lines = [
      tried && tried !== better && line(right ? "better" : "played", yourTry(tried, right), lost),
      line(
        "better",
        tried === better
          ? t("Right! {move}.", { move: better.label })
          : t("Best: {move}.", { move: better.label }),
      ),
      h("p", { class: "reason" }, reason),
      tried !== played &&
        line("then", t("In the game: {move}.", { move: played.label }), playedLost),
    ];
    const faulted = right ? played : (tried ?? played);
    stage.board.spots.mark({ hinted: better.taps, faulted: playedLost || lost ? faulted.taps : [] });
    meaningChanged(stage.element);
    const onward = button(frame.onward, frame.next, { look: "primary" });
    this.#fillControls(this.#faceUpSwitch(), onward);
    const lesson = h("div", { class: "lesson", tabindex: -1, "data-right": `${right}` }, lines);
    fill(stage.dock, lesson, this.#controls);
    // The answer has the focus, so that a screen reader reads it out.
    lesson.onkeydown = ({ key, repeat }) => {
      if (key === "Enter" && !repeat) onward.click();
    };
    lesson.focus({ preventScroll: true });
  }

  #faceUpSwitch() {
    const { view, signal } = this;
    const query = { face_up: 1, since: view.version - 1 };
    let up = false;
    const turn = async () => {
      const { zones } = up
        ? view
        : (await ask(`games/${view.game}/replay`, { query, signal })).frames[0];
      set(control, { "aria-pressed": (up = !up) });
      this.#show(zones, tempo());
    };
    const control = button(t("All cards up"), turn, { look: "round", symbol: "eye" });
    return set(control, { "aria-pressed": false });
  }
}

/** @type {(tried: Offer, right: boolean) => string} */
const yourTry = ({ label: move }, right) =>
  right
    ? t("Right! {move} is about as good as the best.", { move })
    : t("Your try: {move}.", { move });
