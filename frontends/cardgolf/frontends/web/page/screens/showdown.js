/** How an earlier round ended, opened from the scorecard. */

import { ask } from "../api.js";
import { button } from "../controls.js";
import { scenesOf } from "../table/scene.js";
import { outcome, Stage } from "../table/stage.js";
import { t } from "../words.js";
import { missingScreen } from "./notices.js";

/** @import { View } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function showdownScreen(signal, game, round) {
  /** @type {[{view: View}, import("../types.js").Access]} */
  const [{ view }, { tokens }] = await Promise.all([
    ask(`games/${game}`, { signal }),
    ask(`games/${game}/access`, { signal }),
  ]);
  const result = view.results[Number(round) - 1];
  if (!result) return missingScreen();
  const then = await ask(`games/${game}`, { query: { version: result.version }, signal });
  const scene = scenesOf(then.view).find((each) => each.result?.round === result.round);
  if (!scene) return missingScreen();
  const table = `#/game/${game}`;
  const stage = new Stage(view, button(t("Back"), table, { look: "round", symbol: "back" }));
  stage.show(scene, Math.max(tokens.findIndex(Boolean), 0), 0);
  stage.prompt(outcome(view, result), button(t("Go to the game"), table, { look: "primary" }));
  return stage.element;
}
