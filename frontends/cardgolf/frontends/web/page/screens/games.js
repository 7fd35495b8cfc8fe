/** The visitor's games, to resume or revisit. */

import { ask } from "../api.js";
import { button, page } from "../controls.js";
import { h } from "../dom.js";
import { playerLabel, variantNamed } from "../visitor.js";
import { day, t } from "../words.js";

/** @import { OwnGames, Summary } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function gamesScreen(signal, all) {
  /** @type {OwnGames} */
  const { games, more } = await ask("games", { query: all ? { limit: 0 } : {}, signal });
  /** @type {(title: string, over: boolean) => HTMLElement[]} */
  const group = (title, over) => {
    const links = games.filter((game) => game.over === over).map(gameLink);
    return links.length ? [h("h2", {}, title), h("div", { class: "list" }, links)] : [];
  };
  return page(
    t("My games"),
    "#/",
    !games.length && h("p", { class: "empty" }, t("You have not played a game yet.")),
    group(t("In play"), false),
    group(t("Finished"), true),
    more && button(t("Show all"), "#/games/all"),
  );
}

/** @param {Summary} summary */
export function gameLink({ game, variant, title, players, mine, time, over, winners }) {
  const company = players
    .filter((_, seat) => mine.length > 1 || !mine.includes(seat))
    .map(playerLabel);
  const won = mine.length === 1 && winners.includes(mine[0]);
  const state = !over ? t("Resume") : won ? t("Won") : mine.length > 1 ? t("Over") : t("Lost");
  const link = button(variantNamed(variant)?.title ?? title, `#/game/${game}`, {
    detail: `${day(time)} · ${company.join(", ")}`,
  });
  link.append(h("b", { class: !over ? "tag open" : won ? "tag won" : "tag" }, state));
  return link;
}
