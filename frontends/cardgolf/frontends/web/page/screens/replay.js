/** A finished game again, step by step, through any seat's eyes or with every card up. */

import { ask } from "../api.js";
import { icon } from "../art/icons.js";
import { button, select, sheet } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { credentialsFor } from "../play/seating.js";
import { scenesOf } from "../table/scene.js";
import { outcome, Stage } from "../table/stage.js";
import { botFor, profile, tempo, variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { finishedGame } from "./notices.js";

/** @import { View } from "../types.js" */

const FACE_UP = "all";

/**
 * @param {string} game
 * @param {string} eyes A seat's number, or `FACE_UP`.
 * @param {AbortSignal} signal
 */
async function load(game, eyes, signal) {
  /** @type {View[]} */
  const views = [];
  for (let more = true; more;) {
    const query = {
      since: views.at(-1)?.version ?? 0,
      [eyes === FACE_UP ? "face_up" : "seat"]: eyes === FACE_UP ? 1 : eyes,
    };
    const reply = await ask(`games/${game}/replay`, { query, signal });
    for (const frame of reply.frames)
      views.push({ ...frame, offers: [], results: reply.results.slice(0, frame.finished) });
    more = reply.more;
  }
  return views.filter((view) => view.turn !== null || view.over).flatMap(scenesOf);
}

/** @type {import("../app.js").Screen} */
export async function replayScreen(signal, game) {
  const { view, mine = 0 } = await finishedGame(game, signal);
  let [near, at, timer] = [mine, 0, 0];
  let scenes = await load(game, `${near}`, signal);
  const stage = new Stage(
    view,
    button(t("Back"), `#/game/${game}`, { look: "round", symbol: "back" }),
  );
  const scrubber = h("input", {
    type: "range",
    min: 0,
    max: scenes.length - 1,
    value: 0,
    "aria-label": t("Position in the game"),
  });

  /** @param {number} step */
  const go = (step) => {
    const onward = step === at + 1;
    at = Math.max(0, Math.min(step, scenes.length - 1));
    const scene = scenes[at];
    if (!onward) stage.board.clear();
    const still = stage.show(scene, near, onward && step === at ? tempo() : 0);
    const verdict =
      at === scenes.length - 1
        ? scene.view.prompt
        : scene.result && outcome(scene.view, scene.result);
    if (verdict) stage.tell([...scene.told, verdict].join(" "));
    scrubber.value = `${at}`;
    set(scrubber, {
      "aria-valuetext": t("Step {step} of {steps}", { step: at + 1, steps: scenes.length }),
    });
    set(fork, { disabled: scene.view.over });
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
    const loaded = await load(game, chosen, signal);
    if (chosen !== eyes.value) return;
    [scenes, near] = [loaded, chosen === FACE_UP ? mine : Number(chosen)];
    jump(at);
  };
  const playOn = () => {
    playing(false);
    const { version, players } = scenes[at].view;
    const takeSeat = async (/** @type {number} */ seat) => {
      const body = { version, seat, bot: botFor(variantNamed(view.variant)) };
      const forked = await ask(`games/${game}/fork`, { body });
      credentialsFor(forked.game).tokens = forked.tokens;
      location.hash = `#/game/${forked.game}`;
    };
    const seats = players.map(
      (player, seat) =>
        !player.out &&
        button(player.label, () => takeSeat(seat), { look: seat === near ? "primary" : "" }),
    );
    sheet(
      t("Play on from here"),
      h("p", {}, t("Choose a seat. Bots play the others, in a new game that earns no coin.")),
      seats,
    );
  };

  const run = button(t("Play through"), () => playing(!timer), { look: "round", symbol: "play" });
  const fork = button(t("Play on from here"), playOn, { look: "primary" });
  /** @type {[string, string][]} */
  const seats = view.players.map(({ label }, seat) => [
    `${seat}`,
    t("Seen by: {name}", { name: label }),
  ]);
  const eyes = select([...seats, [FACE_UP, t("All cards up")]], `${near}`, lookThrough);
  scrubber.oninput = () => jump(scrubber.valueAsNumber);
  signal.addEventListener("abort", () => clearTimeout(timer));
  fill(
    stage.dock,
    h(
      "div",
      { class: "row scrubber" },
      run,
      button(t("Previous step"), () => jump(at - 1), { look: "round", symbol: "back" }),
      scrubber,
      button(t("Next step"), () => jump(at + 1), { look: "round", symbol: "next" }),
    ),
    h("div", { class: "row halves" }, set(eyes, { "aria-label": t("Point of view") }), fork),
  );
  go(0);
  return stage.element;
}
