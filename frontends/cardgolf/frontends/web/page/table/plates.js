/** Each seat's name plate: whose turn it is, who called the last turns, the score and the counters. */

import { icon } from "../art/icons.js";
import { h, put } from "../dom.js";
import { figure, t } from "../words.js";
import { sum } from "./shapes.js";

/** @import { Counter, Player, View } from "../types.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {import("./shapes.js").Plan} plan
 * @param {(seat: number) => boolean} small Whether a tap would enlarge a seat's cards.
 */
export function plates({ view, result, totals, lives: left, counters, awards }, plan, small) {
  const shared = counters.filter(({ seats }) => !seats.length);
  const middle = plan.counters && put(h("div", { class: "counters" }, shared.map(counter)), plan.counters);
  const seated = [...plan.plates].map(([seat, box]) => {
    const player = view.players[seat];
    const total = totals[seat];
    const won = awards.filter(({ seats }) => seats.includes(seat)).map(({ points }) => points);
    const score = result ? (result.played[seat] ? result.scores[seat] : null) : won.length ? sum(won) : null;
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
    // What tells two like names apart is never what is cut off.
    const [, lettered, letter] = /^(.+) ([A-Z\d])$/.exec(player.label) ?? [];
    const like = view.players.filter(({ label }) => label.slice(0, 4) === player.label.slice(0, 4));
    const tail = !letter && !box.beside && like.length > 1 ? (/^.{4,}(\p{L}{3})$/u.exec(player.label)?.[1] ?? "") : "";
    const stem = lettered ?? player.label.slice(0, player.label.length - tail.length);
    const name = h(
      "span",
      { class: "who", title: player.label },
      looks.tiny && flag,
      h("bdi", { class: "name" }, stem),
      letter && h("b", {}, letter),
      tail && h("bdi", { class: "tail" }, tail),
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
    const own = counters.filter(({ seats }) => seats.includes(seat)).map(counter);
    const attributes = { class: ["plate", ...classes].join(" "), "data-seat": seat };
    return put(h("div", attributes, pill, own.length > 0 && h("span", { class: "counters" }, own)), box);
  });
  return [middle, ...seated];
}

/** @param {Counter} each */
export const counterText = ({ label, text }) => `${label} ${text}`.trim();

/** @param {Counter} each */
const counter = ({ label, text }) =>
  h("span", { class: "counter" }, label, text && " ", text && h("b", { class: /[♥♦]/.test(text) ? "red" : null }, text));

/** A team, by its members. @type {(view: View, seats: number[]) => string} */
export const sideName = ({ players }, seats) => seats.map((seat) => players[seat].label).join(" & ");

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
