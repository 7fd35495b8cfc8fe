/** Where an invitation and a private link lead. */

import { ask, isForbidden } from "../api.js";
import { button, field, form, nameInput } from "../controls.js";
import { h } from "../dom.js";
import { once } from "../play/once.js";
import { credentialsFor, sitDown } from "../play/seating.js";
import { fan } from "../table/card.js";
import { avatar } from "../table/plates.js";
import { choose, profile } from "../visitor.js";
import { t } from "../words.js";
import { rulesList } from "./house-rules.js";
import { notice } from "./notices.js";
import { showRules } from "./rules.js";

/** @type {(game: string, signal: AbortSignal) => Promise<boolean>} */
const isSeated = async (game, signal) =>
  (await ask(`games/${game}/access`, { signal })).tokens.some(Boolean);

const ownGame = (look = "") => button(t("Start a game of your own"), "#/new", { look });

/** @type {import("../app.js").Screen} */
export async function joinScreen(signal, game, invite = "") {
  const table = `#/game/${game}`;
  if (await isSeated(game, signal)) return table;
  /** @type {{view: import("../types.js").View}} */
  const { view } = await ask(`games/${game}`, { signal });
  if (view.players.every((player) => player.name !== null))
    return notice(
      t("All the seats are taken"),
      t("You can still watch the game."),
      button(t("Watch"), table, { look: "primary" }),
      ownGame(),
    );
  try {
    await ask(`games/${game}/invitation`, { body: { invite }, signal });
  } catch (error) {
    if (!isForbidden(error)) throw error;
    return notice(t("This invitation does not work"), error.message, ownGame("primary"));
  }
  const name = nameInput(profile.named ? profile.name : "");
  name.onfocus = () => name.select();
  const join = async () => {
    if (name.value !== profile.name || !profile.named) await choose("name", name.value);
    await sitDown(game, invite, [profile.name]);
    location.replace(table);
  };
  const seated = view.players.flatMap((player, seat) =>
    player.name === null ? [] : [h("li", {}, avatar(player, seat), h("bdi", {}, player.label))],
  );
  return h(
    "main",
    { class: "page notice" },
    form(
      t("Take a seat"),
      join,
      fan([null, "QH", "KS"]),
      h("h1", {}, view.title),
      h(
        "p",
        { class: "muted" },
        t("You are invited to play."),
        " ",
        button(t("Rules"), () => showRules(view.variant, view.options), { look: "link" }),
      ),
      h("ul", { class: "seated" }, seated),
      rulesList(view.variant, view.options),
      h("div", { class: "list" }, field(t("Your name"), name)),
    ),
  );
}

/** @type {import("../app.js").Screen} */
export async function seatScreen(signal, game, link) {
  const table = `#/game/${game}`;
  try {
    if (await isSeated(game, signal)) return table;
    const { seat, token } = await once(
      [game, link],
      () => ({ link: link ?? "" }),
      (sent) => ask(`games/${game}/links/use`, sent),
    );
    credentialsFor(game).tokens[seat] = token;
    return table;
  } catch (error) {
    if (!isForbidden(error)) throw error;
    return notice(
      t("This link does not work"),
      t("A private link works once. Make a new one from the game's menu."),
      button(t("Watch"), table),
    );
  }
}
