/** The scores as on a golf card: nine holes to a line, with the best of each ringed. */

import { button } from "../controls.js";
import { h, set } from "../dom.js";
import { figure, t } from "../words.js";
import { lives } from "./plates.js";

/** @import { Result, View } from "../types.js" */

const HOLES = 9;

/**
 * @param {View} view
 * @param {Result} result
 * @returns {number[]} The seats with the round's best score.
 */
export function bestOf(view, { scores, played }) {
  const best = Math[view.goal === "low" ? "min" : "max"](
    ...scores.filter((_, seat) => played[seat]),
  );
  return scores.flatMap((score, seat) => (played[seat] && score === best ? [seat] : []));
}

/**
 * @param {View} view
 * @param {Result[]} results Those to count.
 */
export function scorecard(view, results = view.results) {
  const length = view.rounds ?? Math.max(results.length + (view.over ? 0 : 1), 1);
  const rounds = Array.from({ length }, (_, n) => n).slice(
    0,
    (Math.floor(results.length / HOLES) + 1) * HOLES,
  );
  const lines = rounds.filter((n) => n % HOLES === 0).map((n) => rounds.slice(n, n + HOLES));

  /** @type {(result: Result | undefined, seat: number) => HTMLElement} */
  const cell = (result, seat) => {
    if (!result?.played[seat]) return h("td");
    const score = result.scores[seat];
    if (view.lives !== null)
      return h("td", { class: score ? "loss" : null }, score ? figure(-score) : "·");
    return h(
      "td",
      {},
      h("span", { class: bestOf(view, result).includes(seat) ? "best" : null }, figure(score)),
    );
  };
  const standing = (/** @type {number} */ seat) => {
    const total = results.reduce((sum, result) => sum + result.scores[seat], 0);
    return h(
      "td",
      { class: "sum" },
      view.lives === null ? figure(total) : lives(view.lives - total, view.lives, true),
    );
  };
  const tables = lines.map((line) => {
    const last = line === lines.at(-1);
    const holes = line.map((n) => h("th", { scope: "col" }, n + 1));
    const end =
      last &&
      h("th", { scope: "col", class: "sum" }, view.lives === null ? t("Total") : t("Lives"));
    const rows = view.players.map(({ label }, seat) =>
      h(
        "tr",
        {},
        h("th", { scope: "row", title: label }, h("bdi", {}, label)),
        line.map((n) => cell(results[n], seat)),
        last && standing(seat),
      ),
    );
    return h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("Round")), holes, end)),
      h("tbody", {}, rows),
    );
  });
  const links = results.map(({ round }) =>
    set(button(`${round}`, `#/showdown/${view.game}/${round}`), {
      "aria-label": t("The showdown of round {round}", { round }),
    }),
  );
  const showdowns =
    links.length > 0 && h("nav", { class: "showdowns" }, h("span", {}, t("Showdowns")), links);
  return h("div", { class: "scorecard" }, tables, showdowns);
}

/**
 * How each score of a round came about.
 * @param {View} view
 * @param {Result | undefined} result
 */
export function reasons(view, result) {
  if (!result) return null;
  const lines = view.players.flatMap(({ label }, seat) =>
    result.played[seat] ? [h("dt", {}, label), h("dd", {}, result.reasons[seat])] : [],
  );
  return h(
    "section",
    { class: "reasons" },
    h("h3", {}, t("Round {round}", { round: result.round })),
    h("dl", {}, lines),
  );
}
