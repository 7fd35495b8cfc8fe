/** The review as a picture: luck and mistakes along the game, and each mistake to try again. */

import { ask, Refusal, sleep } from "../api.js";
import { attempt, button, page } from "../controls.js";
import { fill, h, svg } from "../dom.js";
import { figure, t } from "../words.js";
import { finishedGame, interrupted } from "./notices.js";
import { cost, retry, rough } from "./retry.js";

/** @import { Decision, PlayerReview, Review, View } from "../types.js" */

/** How many of the costliest mistakes are pinned to the chart. */
const PINNED = 3;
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
  if (version) return oneMistake(view, seat, Number(version), signal);
  const going = t("Going over every move…");
  const bar = h("progress", { "aria-label": going });
  const waiting = h("div", { class: "stack" }, h("p", { class: "note" }, going), bar);
  const content = h("div", { class: "stack" });
  attempt(async () => {
    try {
      for await (const review of asItGrows(view, signal, bar))
        fill(content, picture(view, review, seat));
      waiting.remove();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(waiting, interrupted(error));
    }
  });
  return page(t("Review"), back, waiting, content);
}

/**
 * The review of the rounds that have been judged, each time that there are more.
 * @param {View} view
 * @param {AbortSignal} signal
 * @param {HTMLProgressElement} [bar]
 * @returns {AsyncGenerator<Review>}
 */
async function* asItGrows({ game, results }, signal, bar) {
  for (let rounds = 0; ; await sleep(500, signal)) {
    const query = { so_far: 1 };
    const { done, total, review } = await ask(`games/${game}/review`, { query, signal });
    if (bar && total) Object.assign(bar, { max: total, value: done });
    if (review?.rounds > rounds) yield review;
    rounds = review?.rounds ?? 0;
    if (rounds === results.length) return;
  }
}

/** @param {Decision} made */
export const isMistake = ({ lost }) => lost >= SLIGHT;

/** Everyone's mistakes, each time that more are known. @type {(game: string, signal: AbortSignal) => AsyncGenerator<Decision[]>} */
export async function* mistakesAsFound(game, signal) {
  const { view } = await finishedGame(game, signal);
  for await (const { decisions } of asItGrows(view, signal)) yield decisions.filter(isMistake);
}

/** A seat's mistakes, the costliest first. @type {(review: Review, seat: number) => Decision[]} */
const mistakesOf = ({ decisions }, seat) =>
  decisions
    .filter((made) => made.seat === seat && isMistake(made))
    .sort((a, b) => b.lost - a.lost);

/** @type {(game: string, made: Decision) => string} */
const routeOf = (game, { seat, version }) => `#/review/${game}/${seat}/${version}`;

/**
 * @param {View} view
 * @param {number} seat
 * @param {number} version
 * @param {AbortSignal} signal
 */
async function oneMistake(view, seat, version, signal) {
  const { game } = view;
  const back = `#/review/${game}/${seat}`;
  for await (const review of asItGrows(view, signal)) {
    if (!review.decisions.some((made) => made.version >= version)) continue;
    const mistakes = mistakesOf(review, seat);
    const at = mistakes.findIndex((made) => made.version === version);
    if (at < 0) break;
    const [previous, next] = [at - 1, at + 1].map((n) => mistakes[n] && routeOf(game, mistakes[n]));
    const caption = t("Mistake {number} of {count}", { number: at + 1, count: mistakes.length });
    const onward = next ? t("Next") : t("Done");
    return retry({ game, version }, { caption, back, previous, next: next ?? back, onward }, signal);
  }
  return back;
}

/**
 * @param {View} view
 * @param {Review} review
 * @param {number} seat
 */
function picture(view, review, seat) {
  const own = review.decisions.filter((decision) => decision.seat === seat);
  const mistakes = mistakesOf(review, seat);
  const lives = review.unit === "lives";
  const route = (/** @type {Decision} */ made) => routeOf(view.game, made);
  // Neither move is named here, so that the player can look for the better one.
  const links = mistakes.map((made, n) => {
    const number = own.filter(({ round }) => round === made.round).indexOf(made) + 1;
    const link = button(
      t("Round {round}, move {number}", { round: made.round, number }),
      route(made),
    );
    link.prepend(h("b", { class: "medal" }, n + 1));
    const lost = figure(-rough(lives, made.lost));
    link.append(h("b", { class: "tag", title: cost(lives, made.lost) }, lost));
    return link;
  });
  const tabs = view.players.map(({ label }, other) =>
    h("a", { href: `#/review/${view.game}/${other}`, "aria-current": other === seat }, label),
  );
  const count = mistakes.length;
  const whole = review.rounds === view.results.length;
  const invitation = t("Try the mistake again|Try the {count} mistakes again", { count });
  return [
    h("nav", { class: "choices" }, tabs),
    count > 0
      ? button(invitation, route(mistakes[0]), { look: "primary" })
      : whole && h("p", { class: "empty" }, t("The review finds no mistake.")),
    whole && account(review, review.players[seat]),
    h(
      "section",
      { class: "panel stack" },
      h("h2", {}, t("Along the game")),
      timeline(own, mistakes.slice(0, PINNED), route),
    ),
    count > 0 && h("h2", {}, t("The costliest moves")),
    count > 0 && h("div", { class: "list mistakes" }, links),
  ];
}

/**
 * @param {Review} review
 * @param {PlayerReview} figures
 */
export function account({ unit }, { margin, luck, play, rest }) {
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
    const shown = figure(rough(unit === "lives", value), true);
    return [h("dt", {}, name), h("dd", {}, h("span", {}, bar), shown)];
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
