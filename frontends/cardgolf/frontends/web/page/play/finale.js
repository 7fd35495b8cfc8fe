/** The end of a game: who won, the scorecard, and where to go from here. */

import { icon } from "../art/icons.js";
import { button, sheet } from "../controls.js";
import { h } from "../dom.js";
import { ratingChange } from "../screens/leaderboard.js";
import { shareButton } from "../screens/replay.js";
import { scorecard } from "../table/scorecard.js";
import { t } from "../words.js";
import { rematch } from "./seating.js";

/** @param {import("./session.js").Session} session */
export function showFinale({ game, latest: view, access, seats }) {
  const alone = seats.length === 1 && view.winners.length === 1 && view.winners[0] === seats[0];
  const lost = seats.length > 0 && !view.winners.some((seat) => seats.includes(seat));
  const [again, look] = access.rematch
    ? [t("Join the rematch"), "primary large"]
    : [t("Rematch"), "primary large unasked"];
  sheet(
    t("Game over"),
    h(
      "div",
      { class: lost ? "verdict" : "verdict won" },
      h("span", { class: "medal" }, icon(lost ? "flag" : "trophy"), !lost && sparks()),
      h("h3", {}, alone ? t("You win!") : view.prompt),
      view.resigned !== null && h("p", { class: "muted" }, view.last.told[0]),
      access.coin && h("p", { class: "coins" }, icon("coin"), t("You earn a coin.")),
      ratingChange(access),
    ),
    view.results.length > 0 && scorecard(view),
    seats.length > 0 && button(again, () => rematch(game, access), { look }),
    h(
      "nav",
      { class: "tiles" },
      button(t("Review"), `#/review/${game}`, { symbol: "chart" }),
      button(t("Replay"), `#/replay/${game}`, { symbol: "history" }),
      button(t("Proof"), `#/proof/${game}`, { symbol: "shield" }),
      button(t("Home"), "#/", { symbol: "home" }),
    ),
    shareButton(game),
  );
}

/** An open result covers the dock, so it must tell of a rematch itself. @param {import("./session.js").Session} session */
export function tellOfRematch(session) {
  if (session.access.rematch && document.querySelector("dialog[open] .unasked")) showFinale(session);
}

/** Stitches that fly out from the trophy. */
function sparks(count = 18) {
  return Array.from({ length: count }, (_, n) => {
    const spark = h("i", { class: "spark" });
    spark.style.setProperty("--angle", `${(360 * n) / count}deg`);
    return spark;
  });
}
