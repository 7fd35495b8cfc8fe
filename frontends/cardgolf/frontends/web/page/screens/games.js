/** The visitor's games, to resume or revisit. */

import { ask } from "../api.js";
import { button, page } from "../controls.js";
import { h } from "../dom.js";
import { playerLabel, variantNamed } from "../visitor.js";
import { figure, moment, t } from "../words.js";
import { openButton } from "./sent.js";

/** @import { OwnGame, OwnGames } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function gamesScreen(signal, all) {
  /** @type {OwnGames} */
  const { games, more } = await ask("games", { query: all ? { limit: 0 } : {}, signal });
  /** @type {(title: string, over: boolean) => HTMLElement[]} */
  const group = (title, over) => {
    const listed = games.filter((game) => game.over === over);
    const links = listed.sort((a, b) => Number(b.yours) - Number(a.yours)).map(gameLink);
    return links.length ? [h("h2", {}, title), h("div", { class: "list" }, links)] : [];
  };
  return page(
    t("My games"),
    "#/",
    !games.length && h("p", { class: "empty" }, t("You have not played a game yet.")),
    group(t("In play"), false),
    group(t("Finished"), true),
    more && button(t("Show all"), "#/games/all"),
    ...openButton(),
  );
}

/** @param {OwnGame} summary */
export function gameLink(summary) {
  const { game, variant, title, players, mine, time, over, winners, teams, totals, yours, fork } = summary;
  const company = players.filter((_, seat) => mine.length > 1 || !mine.includes(seat)).map(playerLabel);
  const won = mine.length === 1 && winners.includes(mine[0]);
  const shared = new Set(winners.map((seat) => teams[seat] ?? seat)).size > 1;
  const ending = won ? (shared ? t("Shared win") : t("Won")) : mine.length > 1 ? t("Over") : t("Lost");
  const state = over ? ending : yours ? t("Your turn") : t("Resume");
  const ownFirst = totals.map((_, n) => totals[(mine[0] + n) % totals.length]);
  const score = totals.some(Boolean) && ownFirst.map((total) => figure(total)).join("\u00a0:\u00a0");
  const detail = [moment(time), company.join(", "), score, fork && t("played on from a replay")];
  const link = button(variantNamed(variant)?.title ?? title, `#/game/${game}`, { detail: detail.filter(Boolean).join(" · ") });
  link.append(h("b", { class: !over ? "tag open" : won ? "tag won" : "tag" }, state));
  return link;
}
