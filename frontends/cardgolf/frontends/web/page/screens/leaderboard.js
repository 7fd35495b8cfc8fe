/** The best-rated players of each game. */

import { ask } from "../api.js";
import { attempt, field, page, select, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { choose, preferredVariant, profile, variants } from "../visitor.js";
import { t } from "../words.js";

/** @import { Leaderboard, Rated } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function leaderboardScreen(signal) {
  const board = h("div", { class: "stack" });
  const draw = async () => {
    const variant = game.value;
    /** @type {Leaderboard} */
    const { players, own } = await ask("leaderboard", { query: { variant }, signal });
    if (variant !== game.value) return;
    const rows = players.map(row);
    if (own && !players.some((player) => player.mine)) rows.push(row(own));
    fill(
      board,
      rows.length
        ? h("ol", { class: "list ranking" }, rows)
        : h("p", { class: "empty" }, t("A game between people on different devices is rated.")),
      [own, ...players].some((player) => player?.provisional) &&
        h("p", { class: "note" }, t("A question mark: fewer than ten games.")),
    );
  };
  const game = select(
    variants.map(({ name, title }) => [name, title]),
    preferredVariant().name,
    draw,
  );
  await draw();
  const listed = toggle(profile.leaderboard, async (on) => {
    await choose("leaderboard", on);
    attempt(draw);
  });
  return page(
    t("Leaderboard"),
    "#/",
    h("div", { class: "list" }, field(t("Game"), game), field(t("Show me here"), listed)),
    board,
  );
}

/** @type {(player: Rated) => HTMLElement} */
const row = ({ name, place, rating, games, wins, provisional, mine }) =>
  h(
    "li",
    { "aria-current": mine || null },
    h("span", { class: "muted" }, place ?? "–"),
    h("span", {}, h("bdi", {}, name), h("small", {}, t("Won {wins} of {games}", { wins, games }))),
    h("b", {}, rating, provisional && "?"),
  );

/** @param {import("../types.js").Access} access */
export function ratingChange({ rating }) {
  if (!rating) return null;
  const gain = rating.after - rating.before;
  const change = `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`;
  const text = t("Your rating: {rating} ({change})", { rating: `${rating.after}`, change });
  return h("p", {}, h("a", { class: "button link", href: "#/leaderboard" }, text));
}
