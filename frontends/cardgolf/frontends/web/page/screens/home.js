/** The first screen. One tap plays. */

import { ask, backend } from "../api.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { startGame } from "../play/seating.js";
import { fan } from "../table/card.js";
import { botFor, botLabel, preferredVariant, profile, variants } from "../visitor.js";
import { t } from "../words.js";
import { purse } from "./backs.js";
import { gameLink } from "./games.js";
import { optionsUnder, rulesInForce } from "./house-rules.js";
import { withName } from "./naming.js";
import { notice } from "./notices.js";
import { showRules } from "./rules.js";
import { variantPicker } from "./shelf.js";
import { openTables, playSomeone } from "./tables.js";

/** @import { OwnGames, Variant } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function homeScreen(signal) {
  if (!variants.length)
    return notice(t("That did not work"), t("This server has no games installed."));
  /** @type {OwnGames} */
  const { yours, unfinished } = await ask("games", { query: { limit: 1 }, signal });
  const myGames = button(t("My games"), "#/games", { symbol: "history" });
  if (yours) {
    myGames.title = t("{rule}: {value}", { rule: t("Your turn"), value: yours });
    myGames.append(h("b", { class: "tag open", "aria-hidden": true }, yours));
  }
  // Only an installed app has an icon to count them on.
  // eslint-disable-next-line compat/compat
  /** @type {{setAppBadge?: (count: number) => Promise<void>}} */ (navigator).setAppBadge?.(yours).catch(() => {});
  const start = h("div", { class: "stack" });
  let picked = preferredVariant();
  const someone = button(t("Play someone"), () => withName(() => playSomeone(picked.name)), { symbol: "play" });
  /** @param {Variant} variant */
  const draw = (variant) => {
    [picked, someone.hidden] = [variant, variant.max_players === 1];
    const options = optionsUnder(variant);
    const count = rulesInForce(variant.name, options).length;
    const bot = botFor(variant);
    const play = async () => {
      // House rules, such as teams, may call for more players than the game does.
      const body = { variant: variant.name, options };
      const players = count ? (await ask("rules", { body })).players : variant.min_players;
      const seats = [null, ...Array(players - 1).fill(`bot:${bot}`)];
      await startGame(variant.name, options, seats, [profile.name]);
    };
    const detail = [
      variant.title,
      variant.max_players > 1 && botLabel(bot),
      count && t("{count} house rule|{count} house rules", { count }),
    ]
      .filter(Boolean)
      .join(" · ");
    fill(
      start,
      h(
        "p",
        { class: "summary" },
        variant.summary,
        " ",
        button(t("Rules"), () => showRules(variant.name, options), { look: "link" }),
      ),
      button(t("Play"), play, { look: "primary large", detail }),
    );
  };
  draw(picked);
  const tables = backend.onDevice ? null : openTables(signal);
  return h(
    "main",
    { class: "home" },
    h(
      "header",
      {},
      h(
        "div",
        { class: "bar" },
        purse(),
        button(t("Settings"), "#/settings", { look: "round", symbol: "settings" }),
      ),
      fan([null, "JK", "QH", "KS", "AD"]),
      h("h1", {}, "Cardgolf"),
    ),
    h(
      "div",
      { class: "stack" },
      tables?.asked,
      variantPicker(draw),
      start,
      button(t("Play with friends"), "#/new", { symbol: "friends" }),
      !backend.onDevice && someone,
      tables?.list,
      button(t("Practice"), "#/practice", { symbol: "hint" }),
      unfinished && h("div", { class: "list" }, gameLink(unfinished)),
      h(
        "nav",
        { class: "tiles" },
        myGames,
        button(t("Statistics"), "#/statistics", { symbol: "chart" }),
        button(t("Card backs"), "#/backs", { symbol: "cards" }),
      ),
      backend.sections.home?.(),
      !backend.onDevice && button(t("Leaderboard"), "#/leaderboard", { symbol: "trophy" }),
      h(
        "p",
        { class: "note" },
        t(
          "The back of the cards is a rushnyk ornament: red and black Ukrainian cross-stitch on white linen.",
        ),
      ),
    ),
  );
}
