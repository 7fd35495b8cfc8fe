/** Each seat's name plate: whose turn it is, who called the last turns, the score or the lives. */

import { icon } from "../art/icons.js";
import { h, put } from "../dom.js";
import { figure, t } from "../words.js";

/** @import { Player } from "../types.js" */
/** @import { Act } from "./acts.js" */

/**
 * @param {Act} act
 * @param {import("./layout.js").Plan} plan
 */
export function plates({ view, result }, plan) {
  const counted = view.results.slice(0, result?.round);
  return [...plan.plates].map(([seat, box]) => {
    const player = view.players[seat];
    const total = counted.reduce((sum, round) => sum + round.scores[seat], 0);
    const score = result?.played[seat] ? result.scores[seat] : null;
    const closer = (result ?? view).closer === seat;
    const looks = {
      beside: box.beside,
      narrow: !box.beside && box.w < 170,
      tiny: !box.beside && box.w < 125,
      scored: Boolean(result),
      turn: !result && view.turn === seat,
      out: result ? !result.played[seat] : player.out,
    };
    const classes = Object.entries(looks).flatMap(([look, on]) => (on ? [look] : []));
    const standing =
      view.lives === null
        ? h(
            "b",
            { class: "total", role: "img", "aria-label": t("Total: {total}", { total }) },
            figure(total),
          )
        : lives(view.lives - total, view.lives, box.w < 260);
    const change = score !== null && (view.lives === null || score > 0);
    const badge =
      change && h("b", { class: "change" }, figure(view.lives === null ? score : -score, true));
    const flag =
      closer &&
      h(
        "span",
        { class: "closer", role: "img", "aria-label": t("Called the last turns") },
        icon("flag"),
      );
    // A number that tells two players apart is never what is cut off.
    const [, stem, number] = (!box.beside && /^(.+) (\d)$/.exec(player.label)) || [
      null,
      player.label,
      "",
    ];
    const name = h(
      "span",
      { class: "who", title: player.label },
      h("bdi", { class: "name" }, stem),
      number && `\u00a0${number}`,
    );
    const pill = h(
      "div",
      {},
      avatar(player, seat),
      name,
      h("span", { class: "standing" }, flag, standing, badge),
    );
    return put(h("div", { class: ["plate", ...classes].join(" "), "data-seat": seat }, pill), box);
  });
}

/**
 * @param {Player} player
 * @param {number} seat
 */
export function avatar(player, seat) {
  const initial = player.name === null ? "?" : [...player.label][0].toLocaleUpperCase();
  const face = h(
    "span",
    { class: "avatar", "aria-hidden": true },
    player.bot ? icon("bot") : initial,
  );
  face.style.setProperty("--hue", `${(4 + seat * 205) % 360}`);
  return face;
}

/**
 * @param {number} left
 * @param {number} full
 * @param {boolean} brief A heart and a number, where there is no room for a heart each.
 */
export function lives(left, full, brief) {
  const count = Math.max(left, 0);
  const heart = (/** @type {boolean} */ kept) =>
    h("i", { class: kept ? "kept" : "lost" }, icon("heart"));
  const hearts =
    brief || full > 5
      ? [heart(count > 0), figure(count)]
      : Array.from({ length: full }, (_, n) => heart(n < count));
  return h(
    "b",
    { class: "lives", role: "img", "aria-label": t("{count} life|{count} lives", { count }) },
    hearts,
  );
}
