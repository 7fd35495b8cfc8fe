/** What a player may do in a game besides moving. */

import { button, closeSheet, sheet } from "../controls.js";
import { h } from "../dom.js";
import { botFor, variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { shareable } from "./invitation.js";

/**
 * @param {import("./session.js").Session} session
 * @param {number} seat The one at the bottom of the screen.
 */
export function showMenu(session, seat) {
  const { game, latest, access } = session;
  const playing = session.plays(seat) && latest.turn !== null;
  const others = latest.players.some((player, other) => other !== seat && !player.bot);

  const spectators = () =>
    sheet(
      t("Invite spectators"),
      h("p", {}, t("Anyone with this link can watch, and sees no hidden card.")),
      shareable(access, `#/game/${game}`),
    );
  const elsewhere = async () => {
    const { link } = await session.send("links", seat);
    const warning = t("Keep this link to yourself: it gives your seat to one more device.");
    sheet(
      t("Play on another device"),
      h("p", {}, warning),
      shareable(access, `#/seat/${game}/${link}`),
    );
  };
  /** @type {(title: string, text: string, action: string, body?: object) => () => void} */
  const confirmed = (title, text, action, body) => () => {
    const yes = button(title, () => session.send(action, seat, body).then(closeSheet), {
      look: "primary",
    });
    sheet(title, h("p", {}, text), yes, button(t("Keep playing"), closeSheet));
  };
  const handOver = confirmed(
    t("Hand my seat to a bot"),
    others
      ? t("You can take your seat back at any time.")
      : t("The bots will finish the game at once."),
    "substitute",
    { name: `bot:${botFor(variantNamed(latest.variant))}` },
  );
  const resign = confirmed(
    t("Resign"),
    t("{name} gives up, and the other player wins.", { name: latest.players[seat].label }),
    "resign",
  );
  const duel = latest.players.length === 2;

  sheet(
    t("Menu"),
    h(
      "nav",
      { class: "list" },
      button(t("Home"), "#/", { symbol: "home" }),
      button(t("Settings"), `#/settings/${game}`, { symbol: "settings" }),
      button(t("Invite spectators"), spectators, { symbol: "eye" }),
      playing && button(t("Play on another device"), elsewhere, { symbol: "phone" }),
      playing &&
        (others || !duel) &&
        button(t("Hand my seat to a bot"), handOver, { symbol: "bot" }),
      playing && duel && button(t("Resign"), resign, { symbol: "flag" }),
    ),
    h(
      "p",
      { class: "muted keys" },
      t(
        "Keys: 1 to 9 for your cards, S for the stock, D for the discards, arrows and Enter for anything, H for a hint, C for the scorecard, ? for the rules.",
      ),
    ),
  );
}
