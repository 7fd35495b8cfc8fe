/** The review as a picture: luck and mistakes along the game, and each mistake on the table. */

import { ask, Refusal, sleep } from "../api.js";
import { attempt, button, page, toggle } from "../controls.js";
import { fill, h, svg } from "../dom.js";
import { lastScene } from "../table/scene.js";
import { Stage } from "../table/stage.js";
import { tempo } from "../visitor.js";
import { figure, t } from "../words.js";
import { finishedGame } from "./notices.js";

/** @import { View } from "../types.js" */
/** @typedef {{version: number, round: number, seat: number, move: string, best: string, lost: number, luck: number}} Decision */
/** @typedef {{margin: number, luck: number, play: number, rest: number}} Account */
/** @typedef {{game: string, unit: string, players: Account[], decisions: Decision[]}} Review */

const COSTLIEST = 3;
/** A loss that would print as 0. */
const SLIGHT = 0.005;

/** @type {import("../app.js").Screen} */
export async function reviewScreen(signal, game, chosen, version) {
  const { view, mine = 0 } = await finishedGame(game, signal);
  const back = `#/game/${game}`;
  if (!view.results.length)
    return page(
      t("Review"),
      back,
      h("p", { class: "empty" }, t("No round was finished, so there is nothing to review.")),
    );
  const seat = view.players[Number(chosen)] ? Number(chosen) : mine;
  const bar = h("progress", { "aria-label": t("Going over every move…") });
  const content = h(
    "div",
    { class: "stack" },
    h("p", { class: "empty" }, t("Going over every move…")),
    bar,
  );
  const ready = async () => {
    for (;;) {
      const { done, total, review } = await ask(`games/${game}/review`, { signal });
      if (review) return /** @type {Review} */ (review);
      if (total) Object.assign(bar, { max: total, value: done });
      await sleep(500, signal);
    }
  };
  if (version) {
    const review = await ready();
    const decision = review.decisions.find((made) => made.version === Number(version));
    return decision ? onTheTable(review, decision, signal) : `#/review/${game}`;
  }
  attempt(async () => {
    try {
      fill(content, await picture(view, await ready(), seat, signal));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(content, h("p", { class: "empty", role: "alert" }, error.message));
    }
  });
  return page(t("Review"), back, content);
}

/**
 * The position in which a decision was made, as its maker saw it.
 * @param {Review} review
 * @param {Decision} decision
 * @param {AbortSignal} signal
 */
async function position({ game }, { version, seat, move, best }, signal) {
  /** @type {{view: View}} */
  const { view } = await ask(`games/${game}`, { query: { version: version - 1, seat }, signal });
  const offer = (/** @type {string} */ text) =>
    view.offers.find((each) => each.move === text) ?? { move: text, label: text, taps: [] };
  return { view, played: offer(move), better: offer(best) };
}

/** An estimate in points is good to a tenth at best. @type {(unit: string, value: number) => number} */
const rough = (unit, value) =>
  unit === "lives" || Math.abs(value) < 0.1 ? value : Math.round(value * 10) / 10;

/** @type {(review: Review, lost: number) => string} */
const cost = ({ unit }, lost) =>
  unit === "lives"
    ? t("Cost in lives: {lost}", { lost })
    : t("Cost in points: {lost}", { lost: rough(unit, lost) });

/**
 * @param {View} view
 * @param {Review} review
 * @param {number} seat
 * @param {AbortSignal} signal
 */
async function picture(view, review, seat, signal) {
  const own = review.decisions.filter((decision) => decision.seat === seat);
  const worst = own
    .filter((made) => made.lost >= SLIGHT)
    .sort((a, b) => b.lost - a.lost)
    .slice(0, COSTLIEST);
  const route = (/** @type {Decision} */ made) => `#/review/${view.game}/${seat}/${made.version}`;
  const mistakes = worst.map(async (made, n) => {
    const { played, better } = await position(review, made, signal);
    const detail = `${t("Round {round}", { round: made.round })} · ${t("Better: {move}.", { move: better.label })}`;
    const link = button(played.label, route(made), { detail });
    link.prepend(h("b", { class: "medal" }, n + 1));
    link.append(
      h(
        "b",
        { class: "tag", title: cost(review, made.lost) },
        figure(-rough(review.unit, made.lost)),
      ),
    );
    return link;
  });
  const tabs = view.players.map(({ label }, other) =>
    h("a", { href: `#/review/${view.game}/${other}`, "aria-current": other === seat }, label),
  );
  return [
    h("nav", { class: "choices" }, tabs),
    account(review, review.players[seat]),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("Along the game")),
      timeline(own, worst, route),
    ),
    h("h2", {}, t("The costliest moves")),
    worst.length
      ? h("div", { class: "list mistakes" }, await Promise.all(mistakes))
      : h("p", { class: "empty" }, t("The review finds no mistake.")),
  ];
}

/**
 * @param {Review} review
 * @param {Account} figures
 */
function account({ unit }, { margin, luck, play, rest }) {
  const most = Math.max(...[margin, luck, play, rest].map(Math.abs)) || 1;
  /** @type {[string, number][]} */
  const lines = [
    [t("Luck"), luck],
    [t("Skill"), play],
    [t("Unexplained"), rest],
    [t("In all"), margin],
  ];
  const bars = lines.flatMap(([name, value]) => {
    const bar = h("i", { class: value < 0 ? "down" : "up" });
    bar.style.width = `${(50 * Math.abs(value)) / most}%`;
    return [h("dt", {}, name), h("dd", {}, h("span", {}, bar), figure(rough(unit, value), true))];
  });
  const caption =
    unit === "lives"
      ? t("In lives, ahead of the others or behind them.")
      : t("In points, ahead of the others or behind them.");
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, t("Luck or skill?")),
    h("dl", { class: "account" }, bars),
    h("p", { class: "note" }, caption),
  );
}

/**
 * One column a move: its luck about the upper line, and its cost down from the lower.
 * @param {Decision[]} moves
 * @param {Decision[]} worst
 * @param {(made: Decision) => string} route
 */
function timeline(moves, worst, route) {
  const step = 300 / (moves.length || 1);
  const scale = 44 / (Math.max(...moves.flatMap((made) => [Math.abs(made.luck), made.lost])) || 1);
  const x = (/** @type {number} */ n) => 10 + step * (n + 0.5);
  /** @type {(n: number, y: number, height: number, look: string) => SVGElement} */
  const bar = (n, y, height, look) =>
    svg("path", {
      class: `bar ${look}`,
      d: `M${x(n)} ${y}v${height}`,
      "stroke-width": Math.min(step * 0.7, 12),
    });
  let labelled = -Infinity;
  const rounds = moves.flatMap(({ round }, n) => {
    const left = x(n) - step / 2;
    if (moves[n - 1]?.round === round || left - labelled < 16) return [];
    labelled = left;
    return [
      svg("path", { class: "rule", d: `M${left} 18V196` }),
      svg("text", { x: left + 3, y: 206 }, round),
    ];
  });
  const pins = worst.map((made, rank) => {
    const cx = x(moves.indexOf(made));
    const above = worst
      .slice(0, rank)
      .filter((other) => Math.abs(x(moves.indexOf(other)) - cx) < 18);
    const cy = 141 + (above[0] ?? made).lost * scale + 18 * above.length;
    return svg(
      "a",
      { class: "pin", href: route(made), tabindex: -1 },
      svg("circle", { cx, cy, r: 9 }),
      svg("text", { x: cx, y: cy + 4 }, rank + 1),
    );
  });
  return h(
    "figure",
    {},
    svg(
      "svg",
      { class: "chart", viewBox: "0 0 320 210", "aria-hidden": true },
      rounds,
      svg("path", { class: "axis", d: "M10 64H310M10 132H310" }),
      svg("text", { class: "lane", x: 10, y: 12 }, t("Luck of the draw")),
      svg("text", { class: "lane", x: 10, y: 126 }, t("Mistakes")),
      moves.map((made, n) => bar(n, 64, -made.luck * scale, made.luck < 0 ? "down" : "up")),
      moves.map((made, n) => bar(n, 132, made.lost * scale, "lost")),
      pins,
    ),
    h(
      "figcaption",
      { class: "note" },
      t("Each bar is a move, and the numbers along the bottom are the rounds."),
    ),
  );
}

/**
 * @param {Review} review
 * @param {Decision} decision
 * @param {AbortSignal} signal
 */
async function onTheTable(review, decision, signal) {
  const { view, played, better } = await position(review, decision, signal);
  const stage = new Stage(
    view,
    button(t("Back"), `#/review/${view.game}/${decision.seat}`, { look: "round", symbol: "back" }),
  );
  const scene = { ...lastScene(view), effects: [] };
  /** @param {boolean} up */
  const turnCards = async (up) => {
    const query = { face_up: 1, since: view.version - 1 };
    const { zones } = up
      ? (await ask(`games/${view.game}/replay`, { query, signal })).frames[0]
      : view;
    stage.show({ ...scene, zones }, decision.seat, tempo());
  };
  stage.show(scene, decision.seat, 0);
  stage.board.spots.mark({ hinted: better.taps, faulted: played.taps });
  fill(
    stage.dock,
    h(
      "div",
      { class: "lesson" },
      h("p", { class: "played" }, t("Played: {move}.", { move: played.label })),
      h("p", { class: "better" }, t("Better: {move}.", { move: better.label })),
      h(
        "p",
        { class: "note row" },
        cost(review, decision.lost),
        h("label", { class: "row" }, t("All cards up"), toggle(false, turnCards)),
      ),
    ),
  );
  return stage.element;
}
