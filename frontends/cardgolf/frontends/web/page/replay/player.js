/** A finished game again, step by step, through any seat's eyes or with every card up. */

import { icon } from "../art/icons.js";
import { button, closeSheet, select, sheet } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { scenesOf } from "../table/scene.js";
import { outcome, Stage } from "../table/stage.js";
import { profile, tempo } from "../visitor.js";
import { t } from "../words.js";
import { MoveList } from "./moves.js";

/** @import { Child } from "../dom.js" */
/** @import { Decision, View } from "../types.js" */
/**
 * @typedef {object} Source Where a replay comes from.
 * @property {string} route Its address, which the move and the seat follow.
 * @property {number} mine The seat to look from, unless the address names one.
 * @property {(eyes: string) => View[] | Promise<View[]>} views From a seat's number, or `FACE_UP`.
 * @property {HTMLElement} corner
 * @property {(now: () => View, near: () => number) => HTMLElement} action The dock's main button.
 * @property {() => Child[]} [more] What to offer above the list of moves.
 * @property {() => AsyncIterable<Decision[]>} [mistakes]
 */

export const FACE_UP = "all";

/**
 * A move's number is the game's version after it, as in the commands.
 * @param {Source} source
 * @param {AbortSignal} signal
 * @param {string} [move]
 * @param {string} [seat]
 */
export async function replayTable(source, signal, move = "", seat = "") {
  const load = async (/** @type {string} */ eyes) =>
    (await source.views(eyes)).filter((view) => view.turn !== null || view.over).flatMap(scenesOf);
  let scenes = await load(`${source.mine}`);
  const last = scenes[scenes.length - 1].view;
  const first = seat === FACE_UP || (seat && last.players[Number(seat)]) ? seat : `${source.mine}`;
  if (first !== `${source.mine}`) scenes = await load(first);
  const nearFor = (/** @type {string} */ eyes) => (eyes === FACE_UP ? source.mine : Number(eyes));
  let [near, at, timer, noting] = [nearFor(first), 0, 0, 0];
  const stage = new Stage(last, source.corner);
  const range = { min: scenes[0].view.version, max: last.version };
  const scrubber = h("input", { type: "range", ...range, "aria-label": t("Position in the game") });
  /** The first step of a move. @param {number} version */
  const stepOf = (version) => scenes.findIndex(({ view }) => view.version >= Math.min(version, last.version));
  const list = new MoveList(scenes, source.mistakes, (version) => {
    closeSheet();
    jump(stepOf(version));
  });

  /** @param {number} step */
  const go = (step) => {
    const onward = step === at + 1;
    at = Math.max(0, Math.min(step, scenes.length - 1));
    const scene = scenes[at];
    const { version, over } = scene.view;
    if (!onward) stage.board.clear();
    const still = stage.show(scene, near, onward && step === at ? tempo() : 0);
    const verdict = at === scenes.length - 1 ? scene.view.prompt : scene.result && outcome(scene.view, scene.result);
    if (verdict) stage.tell([...scene.told, verdict].join(" "));
    scrubber.value = `${version}`;
    set(scrubber, { "aria-valuetext": t("Move {version} of {last}", { version, last: last.version }) });
    fill(number, version);
    list.point(version);
    if (action.matches(".forks")) set(action, { disabled: over });
    // Browsers limit how often the address may change.
    clearTimeout(noting);
    noting = setTimeout(() => history.replaceState(null, "", `${source.route}/${version}/${eyes.value}`), 200);
    return still + (scene.result ? 2000 : 0);
  };
  const playing = (/** @type {boolean} */ on) => {
    clearTimeout(timer);
    const next = () => {
      const wait = go(at + 1) + Math.max(profile.paces[profile.pace] * 700, 200);
      if (at < scenes.length - 1) timer = setTimeout(next, wait);
      else playing(false);
    };
    const label = on ? t("Pause") : t("Play through");
    fill(set(run, { "aria-label": label, title: label }), icon(on ? "pause" : "play"));
    if (on && at === scenes.length - 1) go(0);
    timer = on ? setTimeout(next) : 0;
  };
  const jump = (/** @type {number} */ step) => {
    playing(false);
    go(step);
  };
  /** @param {string} chosen */
  const lookThrough = async (chosen) => {
    const loaded = await load(chosen);
    if (chosen !== eyes.value) return;
    [scenes, near] = [loaded, nearFor(chosen)];
    list.fill(scenes);
    jump(at);
  };
  const showList = () => {
    playing(false);
    const opened = sheet(t("Moves"), source.more?.() ?? [], list.element);
    opened.addEventListener("close", () => stage.beside(list.element));
    list.point(scenes[at].view.version);
  };

  const run = button(t("Play through"), () => playing(!timer), { look: "round", symbol: "play" });
  const number = h("b");
  const moves = fill(button(t("Moves"), showList, { look: "round number-of-move" }), icon("menu"), number);
  const now = () => {
    playing(false);
    return scenes[at].view;
  };
  const action = source.action(now, () => near);
  /** @type {[string, string][]} */
  const seats = last.players.map(({ label }, n) => [`${n}`, t("Seen by: {name}", { name: label })]);
  const eyes = select([...seats, [FACE_UP, t("All cards up")]], first, lookThrough);
  scrubber.oninput = () => jump(stepOf(scrubber.valueAsNumber));
  signal.addEventListener("abort", () => [timer, noting].forEach((each) => clearTimeout(each)));
  fill(
    stage.dock,
    h(
      "div",
      { class: "row scrubber" },
      run,
      button(t("Previous step"), () => jump(at - 1), { look: "round", symbol: "back" }),
      scrubber,
      button(t("Next step"), () => jump(at + 1), { look: "round", symbol: "next" }),
      moves,
    ),
    h("div", { class: "row halves" }, set(eyes, { "aria-label": t("Point of view") }), action),
  );
  stage.beside(list.element);
  go(stepOf(Number(move) || 0));
  requestAnimationFrame(() => list.point(scenes[at].view.version)); // once it can be scrolled
  return stage.element;
}
