/** The scores as on a golf card: nine holes to a line, with the best of each ringed. */

import { button } from "../controls.js";
import { h, set } from "../dom.js";
import { figure, t } from "../words.js";
import { lives, teamName } from "./plates.js";

/** @import { Result, View } from "../types.js" */

const HOLES = 9;

/**
 * The seats that score together: each team, or each player alone.
 * @param {View} view
 */
function sides({ players }) {
  const sideOf = players.map(({ team }, seat) => team ?? seat);
  return [...new Set(sideOf)].map((side) => sideOf.flatMap((own, seat) => (own === side ? [seat] : [])));
}

/** @type {(result: Result, seats: number[]) => number} */
const scoreOf = ({ scores }, seats) => seats.reduce((sum, seat) => sum + scores[seat], 0);

/**
 * @param {View} view
 * @param {Result} result
 * @returns {number[]} The seats with the round's best score, or the members of the best team.
 */
export function bestOf(view, result) {
  const playing = sides(view).filter((seats) => seats.some((seat) => result.played[seat]));
  const scores = playing.map((seats) => scoreOf(result, seats));
  const best = Math[view.goal === "low" ? "min" : "max"](...scores);
  return playing.filter((_, n) => scores[n] === best).flat();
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

  /** @type {(result: Result | undefined, seats: number[], ringed: boolean) => HTMLElement} */
  const cell = (result, seats, ringed) => {
    if (!result || !seats.some((seat) => result.played[seat])) return h("td");
    const score = scoreOf(result, seats);
    if (view.lives !== null)
      return h("td", { class: score ? "loss" : null }, score ? figure(-score) : "·");
    const best = ringed && bestOf(view, result).includes(seats[0]);
    return h("td", {}, h("span", { class: best ? "best" : null }, figure(score)));
  };
  const standing = (/** @type {number[]} */ seats) => {
    const total = results.reduce((sum, result) => sum + scoreOf(result, seats), 0);
    const full = (view.lives ?? 0) * seats.length;
    return h("td", { class: "sum" }, full ? lives(full - total, full, true) : figure(total));
  };
  const entries = sides(view).flatMap((seats) => {
    const { team } = view.players[seats[0]];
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
