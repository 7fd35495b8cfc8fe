/** The scores as on a golf card: nine holes to a line, with the best of each ringed. */

import { button } from "../controls.js";
import { h, set } from "../dom.js";
import { figure, t } from "../words.js";
import { lives, sideName, teamName } from "./plates.js";
import { sum } from "./shapes.js";

/** @import { Result, View } from "../types.js" */

const HOLES = 9;

/** Of a side or of one of its members. @type {(view: View, scores: number[], seats: number[]) => number} */
const scoreOf = (view, scores, seats) => sum(seats.slice(0, view.as_one ? 1 : undefined).map((seat) => scores[seat]));

/**
 * @param {View} view
 * @param {Result} result
 * @returns {number[][]} The sides with the round's best score.
 */
export function bestOf({ goal }, { sides, played }) {
  const playing = sides.filter(({ seats }) => seats.some((seat) => played[seat]));
  const best = Math[goal === "low" ? "min" : "max"](...playing.map(({ total }) => total));
  return playing.filter(({ total }) => total === best).map(({ seats }) => seats);
}

/**
 * @param {View} view
 * @param {Result[]} results Those to count.
 * @param {number[]} totals By seat, with any points of a round in play.
 */
export function scorecard(view, results = view.results, totals = view.totals) {
  const length = view.rounds ?? Math.max(results.length + (view.over ? 0 : 1), 1);
  const rounds = Array.from({ length }, (_, n) => n).slice(
    0,
    (Math.floor(results.length / HOLES) + 1) * HOLES,
  );
  const lines = rounds.filter((n) => n % HOLES === 0).map((n) => rounds.slice(n, n + HOLES));

  /** @type {(result: Result | undefined, seats: number[], ringed: boolean) => HTMLElement} */
  const cell = (result, seats, ringed) => {
    if (!result || !seats.some((seat) => result.played[seat])) return h("td");
    const score = scoreOf(view, result.scores, seats);
    if (view.lives !== null)
      return h("td", { class: score ? "loss" : null }, score ? figure(-score) : "·");
    const best = ringed && bestOf(view, result).flat().includes(seats[0]);
    return h("td", {}, h("span", { class: best ? "best" : null }, figure(score)));
  };
  const standing = (/** @type {number[]} */ seats) => {
    const total = scoreOf(view, totals, seats);
    const full = (view.lives ?? 0) * seats.length;
    return h("td", { class: "sum" }, full ? lives(full - total, full, true) : figure(total));
  };
  const entries = view.sides.flatMap(({ seats }) => {
    const { team } = view.players[seats[0]];
    if (view.as_one) return [{ label: sideName(view, seats), seats, look: null }];
    const look = team === null ? null : "member";
    const own = seats.map((seat) => ({ label: view.players[seat].label, seats: [seat], look }));
    return team === null ? own : [{ label: teamName(team), seats, look: "team" }, ...own];
  });
  const tables = lines.map((line) => {
    const last = line === lines.at(-1);
    const holes = line.map((n) => h("th", { scope: "col" }, n + 1));
    const end =
      last &&
      h("th", { scope: "col", class: "sum" }, view.lives === null ? t("Total") : t("Lives"));
    const rows = entries.map(({ label, seats, look }) =>
      h(
        "tr",
        { class: look },
        h("th", { scope: "row", title: label }, h("bdi", {}, label)),
        line.map((n) => cell(results[n], seats, look !== "member")),
        last && standing(seats),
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
  return h(
    "section",
    { class: "reasons" },
    h("h3", {}, t("Round {round}", { round: result.round })),
    working(view, result),
  );
}

/** @type {(view: View, result: Result, bestFirst?: boolean) => HTMLElement} */
export function working(view, { played, scores, reasons: texts }, bestFirst) {
  const scorers = view.as_one ? view.sides.map(({ seats }) => seats) : played.map((_, seat) => [seat]);
  if (bestFirst) scorers.sort(([a], [b]) => (scores[a] - scores[b]) * (view.goal === "low" ? 1 : -1));
  const lines = scorers.flatMap((seats) =>
    played[seats[0]] ? [h("dt", {}, sideName(view, seats)), h("dd", {}, texts[seats[0]])] : [],
  );
  return h("dl", {}, lines);
}
