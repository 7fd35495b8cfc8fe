/** Links for other devices, each with its QR code, and the wait for the last player. */

import { ask, askForText, backend } from "../api.js";
import { attempt, button, toast } from "../controls.js";
import { h } from "../dom.js";
import { rulesList } from "../screens/house-rules.js";
import { aboutTheTable, lobbyButtons } from "../screens/room.js";
import { avatar } from "../table/plates.js";
import { botFor, variantNamed } from "../visitor.js";
import { t } from "../words.js";

/**
 * @param {{address: string | null}} access
 * @param {string} route
 */
export function shareable(access, route) {
  const url = new URL(route, access.address ?? location.href);
  const code = h("img", { class: "qr", alt: t("QR code of the link") });
  attempt(async () => {
    const image = await askForText("qr", { body: { text: url.href } });
    code.src = `data:image/svg+xml,${encodeURIComponent(image)}`;
  });
  const text = h("input", {
    type: "text",
    readonly: true,
    value: url.href,
    "aria-label": t("Link"),
  });
  text.onfocus = () => text.select();
  const copy = async () => {
    text.select();
    // Plain HTTP has no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(url.href).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand("copy")) toast(t("The link is copied."));
  };
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  return h(
    "div",
    { class: "share stack" },
    code,
    h("div", { class: "row" }, text, button(t("Copy"), copy)),
    local &&
      h(
        "p",
        { class: "note" },
        t(
          "This link works only on this computer. For other devices, start the server with “cardgolf serve --lan”.",
        ),
      ),
  );
}

/**
 * @param {import("../types.js").View} view
 * @param {import("./session.js").Session} session
 */
export function lobby({ game, players, prompt, variant, options }, session) {
  const { access, room } = session;
  const { invite } = access;
  // The app has an open seat only if it was closed while a game was being set up.
  const invites = invite && !backend.onDevice && !room?.rematch;
  const seated = players.map((player, seat) =>
    h(
      "li",
      { class: player.name === null ? "open" : null },
      avatar(player, seat),
      h("bdi", {}, player.label),
    ),
  );
  const name = `bot:${botFor(variantNamed(variant))}`;
  const seatBot = () => ask(`games/${game}/seats`, { body: { invite, name } });
  const link = invites && shareable(access, `#/join/${game}/${invite}`);
  return [
    h("h2", {}, invites && !room?.listed ? t("Invite your friends") : prompt),
    h("ul", { class: "seated" }, seated),
    aboutTheTable(session),
    !room?.listed && link,
    invite && room?.host !== false && button(t("Seat a bot instead"), seatBot, { symbol: "bot" }),
    ...lobbyButtons(session),
    room?.listed && link,
    rulesList(variant, options),
  ];
}
