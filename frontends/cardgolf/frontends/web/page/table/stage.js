/** The frame round the board: its heading, the commentary, the prompt and the buttons. */

import { cardName } from "../art/faces.js";
import { button, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { rulesInForce, rulesList } from "../screens/house-rules.js";
import { rulesText, showRules } from "../screens/rules.js";
import { variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { Board } from "./board.js";
import { stillCard } from "./card.js";
import { sideName, teamName } from "./plates.js";
import { lastScene } from "./scene.js";
import { bestOf, reasons, scorecard, working } from "./scorecard.js";

/** @import { Child } from "../dom.js" */
/** @import { Result, View } from "../types.js" */
/** @import { Scene } from "./scene.js" */

export class Stage {
  #round = h("span");
  #told = h("p", { class: "told", "aria-live": "polite" });
  #prompt = h("p", { class: "prompt", "aria-live": "polite" });
  #actions = h("div", { class: "actions" });
  #working = h("div", { class: "working", tabindex: 0, hidden: true });
  #lastTrick = button(t("Last trick"), () => this.#showLastTrick(), { look: "round", symbol: "history" });
  /** @type {View} */
  #view;
  #cover = h("div", { class: "cover", hidden: true });
  #standing = h("div", { class: "stack" });
  #summary = h("p", { class: "muted" });
  #side = h("aside", { class: "stack", "aria-label": t("Scorecard") }, this.#standing, this.#summary);
  /** @type {HTMLElement | undefined} */
  #extra;
  #primer = h("div", { class: "stack primer" });
  /** @type {() => Child[]} */
  #scores = () => [];

  /**
   * @param {View} view
   * @param {HTMLElement} corner The button at the top left.
   * @param {import("./dragging.js").Hands} hands
   */
  constructor(view, corner, hands = { tap() {} }) {
    this.#view = view;
    this.board = new Board(hands);
    this.dock = h("footer", { class: "dock" }, this.#working, this.#prompt, this.#actions);
    this.showScores = () => sheet(t("Scorecard"), this.#scores());
    this.showRules = () => showRules(view.variant, view.options);
    const house = rulesInForce(view.variant, view.options);
    // The heading already says how many rounds there are.
    const listed = rulesInForce(view.variant, { ...view.options, rounds: null }).map(({ rule, value }) => ` · ${t("{rule}: {value}", { rule, value })}`);
    const rules = button(t("Rules"), this.showRules, { look: "round", symbol: "rules" });
    if (house.length) rules.append(h("b", { class: "count" }, house.length));
    const head = h(
      "header",
      {},
      corner,
      h("div", {}, h("h1", {}, view.title), h("p", {}, this.#round, h("bdi", {}, listed))),
      view.zones.some((zone) => zone.look === "trick") && this.#lastTrick,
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
    // Where the cards bear no figures, the working is listed, and the last move is still told.
    const listed = result && !result.parts.flat().length && view.lives === null ? result : null;
    const isAward = (/** @type {string} */ line) => scene.awards.some(({ reason }) => line.startsWith(reason));
    const told = listed ? [...(view.steps[0].result ? [] : view.steps[0].told), ...scene.told.filter((line) => !isAward(line))] : scene.told;
    this.tell([...told, ...(result ? surprises(view, result) : [view.status])].join(" "));
    fill(this.#working, listed && working(view, listed, true)).hidden = !listed;
    this.#view = view;
    this.#keepScore(scene);
    return this.board.show(scene, near, tempo);
  }

  #showLastTrick() {
    const { last_trick: trick, players } = this.#view;
    if (!trick) return sheet(t("Last trick"), h("p", {}, t("No trick has been taken in this round.")));
    const cards = trick.cards.map((face, n) => {
      const seat = trick.played_by[n];
      const card = h("div", { role: "img", "aria-label": cardName(face) }, stillCard(face));
      return h("li", { class: seat === trick.winner ? "won" : null }, card, h("bdi", {}, players[seat ?? -1]?.label));
    });
    const verdict = t("{seat} takes the trick.", { seat: players[trick.winner].label });
    return sheet(t("Last trick"), h("ol", { class: "trick" }, cards), h("p", {}, verdict));
  }

  /** @param {Scene} scene */
  #keepScore({ view, result, round, totals }) {
    const { rounds } = view;
    const title = rounds ? t("Round {round} of {rounds}", { round, rounds }) : t("Round {round}", { round });
    const total = totals.length === 1 && t("Total: {total}", { total: totals[0] });
    fill(this.#round, [(rounds || round > 1 || !total) && title, total].filter(Boolean).join(" · "));
    const counted = view.results.slice(0, result ? round : round - 1);
    this.#scores = () => [scorecard(view, counted, totals), reasons(view, counted.at(-1))];
    const { summary } = variantNamed(view.variant) ?? {};
    const about = [rulesList(view.variant, view.options), !counted.length && this.#primer];
    fill(this.#standing, h("h2", {}, t("Scorecard")), this.#scores(), this.#extra ? [] : about);
    fill(this.#summary, !this.#extra && summary);
  }

  /** On a wide screen, show something beside the table, under the scores. @param {HTMLElement} element */
  beside(element) {
    this.#side.append((this.#extra = element));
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
   * Show a lesson where it hides no card and no name.
   * @param {HTMLElement} lesson
   */
  teach(lesson) {
    const over = this.element.appendChild(lesson).getBoundingClientRect();
    const hides = [...this.element.querySelectorAll(".spot, .plate > *, .caption, .counter")].some((spot) => {
      const { left, right, top, bottom } = spot.getBoundingClientRect();
      return left < over.right && right > over.left && top < over.bottom && bottom > over.top;
    });
    if (!hides) return;
    this.dock.prepend(lesson);
    this.board.refit();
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
    this.#working.hidden = true;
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
  const side = (/** @type {number[]} */ seats) => {
    const { team } = view.players[seats[0]];
    return team === null || view.as_one ? sideName(view, seats) : teamName(team);
  };
  if (view.lives === null)
    return t("Best of the round: {names}.", { names: bestOf(view, result).map(side).join(", ") });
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
