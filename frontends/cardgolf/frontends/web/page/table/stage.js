/** The frame round the board: its heading, the commentary, the prompt and the buttons. */

import { button, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { rulesInForce, rulesList } from "../screens/house-rules.js";
import { rulesText, showRules } from "../screens/rules.js";
import { variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { Board } from "./board.js";
import { lastScene } from "./scene.js";
import { bestOf, reasons, scorecard } from "./scorecard.js";

/** @import { Child } from "../dom.js" */
/** @import { Result, Tap, View } from "../types.js" */
/** @import { Scene } from "./scene.js" */

export class Stage {
  #round = h("span");
  #told = h("p", { class: "told", "aria-live": "polite" });
  #prompt = h("p", { class: "prompt", "aria-live": "polite" });
  #actions = h("div", { class: "actions" });
  #cover = h("div", { class: "cover", hidden: true });
  #side = h("aside", { class: "stack", "aria-label": t("Scorecard") });
  #primer = h("div", { class: "stack primer" });
  /** @type {() => Child[]} */
  #scores = () => [];

  /**
   * @param {View} view
   * @param {HTMLElement} corner The button at the top left.
   * @param {(tap: Tap) => void} tapped
   */
  constructor(view, corner, tapped = () => {}) {
    this.board = new Board(tapped);
    this.dock = h("footer", { class: "dock" }, this.#prompt, this.#actions);
    this.showScores = () => sheet(t("Scorecard"), this.#scores());
    this.showRules = () => showRules(view.variant, view.options);
    const house = rulesInForce(view.variant, view.options);
    const listed = house.map(({ rule, value }) => ` · ${t("{rule}: {value}", { rule, value })}`);
    const rules = button(t("Rules"), this.showRules, { look: "round", symbol: "rules" });
    if (house.length) rules.append(h("b", { class: "count" }, house.length));
    const head = h(
      "header",
      {},
      corner,
      h("div", {}, h("h1", {}, view.title), h("p", {}, this.#round, h("bdi", {}, listed))),
      button(t("Scorecard"), this.showScores, { look: "round scores", symbol: "score" }),
      rules,
    );
    this.element = h(
      "main",
      { class: "stage" },
      head,
      this.#told,
      this.board.element,
      this.dock,
      this.#cover,
      this.#side,
    );
    this.#keepScore(lastScene(view));
    // The rules sheet says why, if they cannot be had.
    rulesText(view.variant, view.options).then(
      (text) => fill(this.#primer, text.slice(0, 4).map((paragraph) => h("p", {}, paragraph))),
      () => {},
    );
  }

  /**
   * @param {Scene} scene
   * @param {number} near
   * @param {number} tempo
   * @returns {number} The milliseconds until the cards are still.
   */
  show(scene, near, tempo) {
    const { view, result } = scene;
    this.element.dataset.version = `${view.version}`;
    this.tell([...scene.told, ...(result ? surprises(view, result) : [view.status])].join(" "));
    this.#keepScore(scene);
    return this.board.show(scene, near, tempo);
  }

  /** @param {Scene} scene */
  #keepScore({ view, result, round }) {
    const { rounds } = view;
    fill(
      this.#round,
      rounds ? t("Round {round} of {rounds}", { round, rounds }) : t("Round {round}", { round }),
    );
    const counted = view.results.slice(0, result ? round : round - 1);
    this.#scores = () => [scorecard(view, counted), reasons(view, counted.at(-1))];
    const { summary } = variantNamed(view.variant) ?? {};
    fill(
      this.#side,
      h("h2", {}, t("Scorecard")),
      this.#scores(),
      rulesList(view.variant, view.options),
      !counted.length && this.#primer,
      h("p", { class: "muted" }, summary),
    );
  }

  /** @param {string} text */
  tell(text) {
    if (this.#told.textContent !== text) fill(this.#told, text);
  }

  /**
   * @param {string} text What to do next.
   * @param {Child[]} actions One with a `data-key` leaves its like in place, if that is on show.
   */
  prompt(text, ...actions) {
    if (this.#prompt.textContent !== text) fill(this.#prompt, text);
    // A button that is put back would lose the focus, and the finger that is on it.
    const present = [...this.#actions.children];
    const kept = (/** @type {Child} */ action) =>
      action instanceof HTMLElement &&
      action.dataset.key &&
      present.find((old) => old.isEqualNode(action));
    const wanted = actions.filter(Boolean).map((action) => kept(action) || action);
    if (wanted.length !== present.length || wanted.some((action, n) => action !== present[n]))
      fill(this.#actions, wanted);
  }

  /**
   * Show a lesson where it hides no card that can be tapped.
   * @param {HTMLElement} lesson
   */
  teach(lesson) {
    const over = this.element.appendChild(lesson).getBoundingClientRect();
    const hides = [...this.element.querySelectorAll(".spot.live")].some((spot) => {
      const { left, right, top, bottom } = spot.getBoundingClientRect();
      return left < over.right && right > over.left && top < over.bottom && bottom > over.top;
    });
    if (hides) this.dock.prepend(lesson);
  }

  /**
   * Hide the table behind something else or, with nothing, show it again.
   * @param {Child[]} content
   */
  cover(...content) {
    fill(this.#cover, content.length > 0 && h("div", { class: "stack" }, content));
    this.#cover.hidden = !content.length;
    this.dock.inert = content.length > 0;
    if (!content.length) return;
    this.board.clear();
    this.tell("");
    this.prompt("");
  }
}

/**
 * A showdown in a sentence.
 * @param {View} view
 * @param {Result} result
 */
export function outcome(view, result) {
  const label = (/** @type {number} */ seat) => view.players[seat].label;
  if (view.lives === null)
    return t("Best of the round: {names}.", { names: bestOf(view, result).map(label).join(", ") });
  const losers = result.scores.flatMap((score, seat) => (score ? [seat] : []));
  if (losers.length > 2)
    return t("Lives are lost by: {names}.", { names: losers.map(label).join(", ") });
  const lines = losers.map((seat) =>
    t("{name} loses a life.|{name} loses {count} lives.", {
      name: label(seat),
      count: result.scores[seat],
    }),
  );
  return lines.join(" ") || t("Nobody loses a life.");
}

/**
 * The scores that the cards alone do not explain.
 * @param {View} view
 * @param {Result} result
 */
function surprises(view, { parts, scores }) {
  return parts.flatMap((hand, seat) => {
    const points = scores[seat] - hand.reduce((sum, part) => sum + part.points, 0);
    const name = view.players[seat].label;
    return view.lives === null && hand.length && points > 0
      ? [t("{name} adds {points} to the cards' score.", { name, points })]
      : [];
  });
}
