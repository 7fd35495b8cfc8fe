/** Practice: the player's own past mistakes, one after another. */

import { ask, isTransient, Refusal, sleep } from "../api.js";
import { attempt, button, page } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { interrupted } from "./notices.js";
import { retry } from "./retry.js";

/** @import { Due, Mistake } from "../types.js" */

const NEXT = "#/practice/next";
/** The routes of the positions shown in this sitting. One that was got wrong waits for the next. */
const shown = new Set();

/** @type {(mistake: Mistake) => string} */
const routeOf = ({ game, version }) => `#/practice/${game}/${version}`;
/** @type {(due: Due) => string | undefined} */
const nextOf = ({ mistakes }) => mistakes.map(routeOf).find((route) => !shown.has(route));

/** @type {import("../app.js").Screen} */
export async function practiceScreen(signal, game, version) {
  if (version) return position({ game, version: Number(version) }, signal);
  if (!game) shown.clear();
  /** @type {Due} */
  let due = await ask("practice", { signal });
  const first = nextOf(due);
  if (first) return first;
  const looking = t("Looking through your games for mistakes…");
  const content = h(
    "div",
    { class: "stack" },
    h("p", { class: "empty" }, looking),
    h("progress", { "aria-label": looking }),
  );
  attempt(async () => {
    try {
      while (due.searching && !nextOf(due)) {
        await sleep(300, signal);
        due = await ask("practice", { signal });
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return fill(content, interrupted(error));
    }
    const found = nextOf(due);
    return found ? location.replace(found) : fill(content, nothingLeft(due));
  });
  return page(t("Practice"), "#/", content);
}

/**
 * @param {Mistake} mistake
 * @param {AbortSignal} signal
 */
async function position(mistake, signal) {
  shown.add(routeOf(mistake));
  const frame = { caption: t("Practice"), back: "#/", next: NEXT, onward: t("Next") };
  try {
    return await retry(mistake, frame, signal);
  } catch (error) {
    // Its plugin may have changed since, and the other positions should not wait on it.
    if (error instanceof Refusal && !isTransient(error)) return NEXT;
    throw error;
  }
}

/** @param {Due} due */
function nothingLeft({ mistakes, retired, games }) {
  const count = mistakes.length;
  const none = games
    ? t("There is no mistake left to practise. Play another game, perhaps against a stronger bot.")
    : t(
        "Practice brings back the mistakes from your own games, so that you can find the better move. Play a game to its end first. Games on a shared device do not count.",
      );
  const left = t(
    "That is all for now. {count} position will come back.|That is all for now. {count} positions will come back.",
    { count },
  );
  return [
    h("p", { class: "empty" }, count ? left : none),
    retired > 0 &&
      h("p", { class: "note" }, t("Mistakes that you have put right: {count}", { count: retired })),
    count > 0
      ? button(t("Try again"), () => again(mistakes[0]), { look: "primary" })
      : button(t("Play"), "#/", { look: "primary" }),
  ];
}

/** @param {Mistake} first */
function again(first) {
  shown.clear();
  location.hash = routeOf(first);
}
