/** Screens that say why there is nothing to show. */

import { ask, backend, isTransient, Refusal } from "../api.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { stillCard } from "../table/card.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {string} text
 * @param {Child[]} actions
 */
export function notice(title, text, ...actions) {
  const heading = [h("h1", {}, title), h("p", { class: "muted" }, text)];
  return h(
    "main",
    { class: "page notice" },
    h("div", { class: "stack" }, stillCard("JK"), heading, actions, button(t("Home"), "#/")),
  );
}

export const missingScreen = () =>
  notice(t("No such page"), t("The link may have been cut short."));

/** For a fault in the page itself, which goes to the console too. @param {unknown} error */
export function brokenScreen(error) {
  reportError(error);
  return notice(t("That did not work"), `${error}`);
}

/**
 * @param {Refusal} refusal
 * @param {() => unknown} retry
 */
export function refusedScreen(refusal, retry) {
  if (refusal.code === "unknown_game")
    return notice(
      t("No such game"),
      backend.onDevice
        ? t("This device has no game at that link. A game stays on the device that played it.")
        : t("This server has no game at that link. The link may have been cut short."),
    );
  if (refusal.code === "unfinished")
    return notice(
      t("This game is not over yet"),
      refusal.message,
      button(t("Go to the game"), `#/game/${location.hash.split("/")[2]}`, { look: "primary" }),
    );
  return notice(
    t("That did not work"),
    refusal.message,
    isTransient(refusal) && button(t("Try again"), retry, { look: "primary" }),
  );
}

/** What takes the place of a progress bar when the work behind it is refused. @param {Refusal} refusal */
export function interrupted(refusal) {
  const reopen = () => dispatchEvent(new HashChangeEvent("hashchange"));
  return [
    h("p", { class: "empty", role: "alert" }, refusal.message),
    isTransient(refusal) && button(t("Try again"), reopen, { look: "primary" }),
  ];
}

/**
 * A game for a screen that looks back on it.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<{view: import("../types.js").View, mine: number | undefined}>}
 */
export async function finishedGame(game, signal) {
  const [{ view }, { tokens }] = await Promise.all([
    ask(`games/${game}`, { signal }),
    ask(`games/${game}/access`, { signal }),
  ]);
  if (!view.over)
    throw new Refusal("unfinished", t("The replay, the review and the proof open when it ends."));
  const mine = tokens.findIndex(Boolean);
  return { view, mine: mine < 0 ? undefined : mine };
}
