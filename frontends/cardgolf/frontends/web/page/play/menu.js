/** What a player may do in a game besides moving. */

import { backend } from "../api.js";
import { button, closeSheet, confirm, field, select, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { reactionButtons } from "../screens/room.js";
import { botFor, variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { shareable } from "./invitation.js";

/** @import { Session } from "./session.js" */

/**
 * @param {Session} session
 * @param {number | null} holder Who has the device, if anyone does.
 */
export function showMenu(session, holder) {
  const { game, latest, access } = session;
  const spectators = () =>
    sheet(
      t("Invite spectators"),
      h("p", {}, t("Anyone with this link can watch, and sees no hidden card.")),
      shareable(access, `#/game/${game}`),
    );
  const seats = latest.turn === null ? [] : session.seats;
  const first = [holder, ...session.awaited(), ...seats].find((seat) =>
    seats.some((s) => s === seat),
  );
  const personal = h("div", { class: "list" });
  const whose = select(
    seats.map((seat) => [`${seat}`, nameOf(session, seat)]),
    `${first}`,
    () => draw(),
  );
  const chooser = session.shared && field(t("For whom"), whose);
  const draw = () => {
    fill(personal, chooser, actionsFor(session, Number(whose.value)));
    if (whose.isConnected) whose.focus();
  };
  if (seats.length) draw();

  sheet(
    t("Menu"),
    reactionButtons(session),
    h(
      "nav",
      { class: "list" },
      button(t("Home"), "#/", { symbol: "home" }),
      button(t("Settings"), `#/settings/${game}`, { symbol: "settings" }),
      !backend.onDevice && button(t("Invite spectators"), spectators, { symbol: "eye" }),
    ),
    seats.length > 0 && personal,
    h(
      "p",
      { class: "muted keys" },
      t(
        "Keys: 1 to 9 for your cards, S for the stock, D for the discards, arrows and Enter for anything, H for a hint, C for the scorecard, ? for the rules.",
      ),
    ),
  );
}

/** A seat's person, even while a bot plays for them. @type {(session: Session, seat: number) => string} */
function nameOf({ access, latest }, seat) {
  const { bot, label } = latest.players[seat];
  return (bot && access.names[seat]) || label;
}

/**
 * On a shared device each action names its player, and so does the question that follows.
 * @param {Session} session
 * @param {number} seat
 */
function actionsFor(session, seat) {
  if (!session.plays(seat)) return [takeBack(session, seat)];
  const { game, latest, access, shared } = session;
  const name = nameOf(session, seat);
  const others = latest.players.some((player, other) => other !== seat && !player.bot);
  const duel = latest.players.length <= 2;

  const move = shared ? t("Move {name} to another device", { name }) : t("Play on another device");
  const elsewhere = async () => {
    const { link } = await session.send("links", seat);
    const warning = t("Keep this link to yourself: it gives your seat to one more device.");
    sheet(move, h("p", {}, warning, " ", t("The result still counts for this profile.")), shareable(access, `#/seat/${game}/${link}`));
  };
  /** @type {(title: string, symbol: "bot" | "flag", text: string, action: string, body?: object) => HTMLElement} */
  const confirmed = (title, symbol, text, action, body) => {
    const yes = () => session.send(action, seat, body).then(closeSheet);
    return button(title, () => confirm(title, text, yes, t("Keep playing")), { symbol });
  };
  const handOver = confirmed(
    shared ? t("Hand {name}'s seat to a bot", { name }) : t("Hand my seat to a bot"),
    "bot",
    others
      ? t("You can take your seat back at any time.")
      : t("The bots will finish the game at once."),
    "substitute",
    { name: `bot:${botFor(variantNamed(latest.variant))}` },
  );
  const resign = confirmed(
    shared ? t("Resign for {name}", { name }) : t("Resign"),
    "flag",
    latest.players.length > 1 ? t("{name} gives up, and the other player wins.", { name }) : t("The game ends with no winner."),
    "resign",
  );
  return [
    !backend.onDevice && button(move, elsewhere, { symbol: "phone" }),
    (others || !duel) && handOver,
    duel && resign,
  ];
}

/**
 * @param {Session} session
 * @param {number} seat One of ours, in which a bot is standing in.
 */
export function takeBack(session, seat, look = "") {
  const name = session.access.names[seat] ?? "";
  const label = session.shared ? t("Give {name} the seat back", { name }) : t("Take my seat back");
  return button(label, () => session.send("substitute", seat, { name }).then(closeSheet), { look });
}
