/** How the visitor has done at each game, with a chart of their form. */

import { ask } from "../api.js";
import { page } from "../controls.js";
import { h, svg } from "../dom.js";
import { playerLabel, variantNamed } from "../visitor.js";
import { day, figure, t } from "../words.js";

/** @import { OwnStanding, Statistics } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function statisticsScreen(signal) {
  /** @type {Statistics} */
  const { stats } = await ask("profile/stats", { signal });
  const empty =
    !stats.length && h("p", { class: "empty" }, t("Finish a game to see your statistics."));
  const leftOut = t(
    "Only finished games count. Games in which several people shared this device, and games played on from a replay, are left out.",
  );
  const note = h("p", { class: "note" }, leftOut);
  return page(t("Statistics"), "#/", empty, stats.map(standing), note);
}

/** @param {OwnStanding} results */
function standing(results) {
  /** @type {[string, number | undefined][]} */
  const figures = [
    [t("Games"), results.games],
    [t("Wins"), results.wins],
    [t("Wins in a row"), results.streak],
    [t("Average round"), results.average_round],
    [t("Best round"), results.best_round],
    [t("Longest run"), results.best_streak],
  ];
  const rivals = Object.entries(results.head_to_head).map(([name, tally]) =>
    h(
      "p",
      { class: "rival" },
      h("bdi", {}, playerLabel(name)),
      h("span", { class: "muted" }, t("won {won}, lost {lost}, shared {shared}", tally)),
    ),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", {}, variantNamed(results.variant)?.title ?? results.title),
    h(
      "dl",
      { class: "figures" },
      figures.map(([name, value]) =>
        h("div", {}, h("dt", {}, name), h("dd", {}, value === undefined ? "–" : figure(value))),
      ),
    ),
    formChart(results),
    rivals,
  );
}

/**
 * Each game's average round, oldest first. Better is always higher.
 * @param {OwnStanding} results
 */
function formChart({ form, goal }) {
  const games = form.flatMap((game) =>
    game.average_round === null ? [] : [{ ...game, value: game.average_round }],
  );
  if (!games.length) return null;
  const values = games.map((game) => game.value);
  const [least, most] = [Math.floor(Math.min(...values)), Math.floor(Math.max(...values)) + 1];
  const [top, bottom] = goal === "low" ? [least, most] : [most, least];
  const x = (/** @type {number} */ n) =>
    games.length > 1 ? 44 + (266 * n) / (games.length - 1) : 177;
  const y = (/** @type {number} */ value) => 12 + (90 * (value - top)) / (bottom - top);
  const rules = [top, (top + bottom) / 2, bottom].flatMap((value) => [
    svg("path", { class: "rule", d: `M34 ${y(value)}H320` }),
    svg("text", { x: 28, y: y(value) + 4, "text-anchor": "end" }, figure(value)),
  ]);
  const dots = games.map((game, n) =>
    svg(
      "circle",
      {
        class: game.won ? "won" : "lost",
        cx: x(n),
        cy: y(game.value),
        r: games.length > 30 ? 2.5 : 4,
      },
      svg("title", {}, `${day(game.time)}: ${figure(game.value)}`),
    ),
  );
  const caption = t(
    "Your average round in each game. Higher on the chart is better, and a full dot is a win.",
  );
  return h(
    "figure",
    {},
    svg(
      "svg",
      {
        class: "chart",
        viewBox: "0 0 320 126",
        role: "img",
        "aria-label": values.map((value) => figure(value)).join("; "),
      },
      rules,
      svg("polyline", { points: games.map((game, n) => `${x(n)},${y(game.value)}`).join(" ") }),
      dots,
      svg("text", { x: 34, y: 122 }, day(games[0].time)),
      svg("text", { x: 320, y: 122, "text-anchor": "end" }, day(games[games.length - 1].time)),
    ),
    h("figcaption", { class: "note" }, caption),
  );
}
