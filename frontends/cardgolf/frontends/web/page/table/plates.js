/** Each seat's name plate: whose turn it is, who called the last turns, the score or the lives. */

import { icon } from "../art/icons.js";
import { h, put } from "../dom.js";
import { figure, t } from "../words.js";

/** @import { Player } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {import("./layout.js").Plan} plan
 * @param {(seat: number) => boolean} small Whether a tap would enlarge a seat's cards.
 */
export function plates({ view, result, totals, lives: left }, plan, small) {
  return [...plan.plates].map(([seat, box]) => {
    const player = view.players[seat];
    const total = totals[seat];
    const score = result?.played[seat] ? result.scores[seat] : null;
    const closer = (result ?? view).closer === seat;
    const looks = {
      beside: box.beside,
      narrow: !box.beside && box.w < 180,
      tiny: !box.beside && box.w < 150,
      scored: Boolean(result),
      turn: !result && view.waiting.includes(seat),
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
        : lives(left[seat] ?? 0, view.lives, box.w < 260);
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
    // The letter that tells two namesakes apart is never what is cut off.
    const [, stem = player.label, letter] = /^(.+) ([A-Z\d])$/.exec(player.label) ?? [];
    const name = h(
      "span",
      { class: "who", title: player.label },
      looks.tiny && flag,
      h("bdi", { class: "name" }, stem),
      letter && h("b", {}, letter),
      teamMark(player),
    );
    const glass = small(seat) && !(badge && looks.narrow) && icon("enlarge");
    const pill = h(
      "div",
      {},
      avatar(player, seat),
      name,
      h("span", { class: "standing" }, !looks.tiny && flag, standing, badge, glass),
    );
    return put(h("div", { class: ["plate", ...classes].join(" "), "data-seat": seat }, pill), box);
  });
}

/** @param {number} team */
export const teamName = (team) => t("Team {number}", { number: team + 1 });

/** @param {Player} player */
function teamMark({ team }) {
  if (team === null) return null;
  const mark = h("b", { class: "team-mark", role: "img", "aria-label": teamName(team) }, team + 1);
  mark.style.setProperty("--hue", `${(205 + team * 100) % 360}`);
  return mark;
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
