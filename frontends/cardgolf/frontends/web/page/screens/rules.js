/** A game's rules, as its plugin tells them. */

import { sheet } from "../controls.js";
import { h } from "../dom.js";
import { variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { rulesList } from "./house-rules.js";

/**
 * @param {string} name
 * @param {Record<string, import("../types.js").Value>} options Those of the game in hand.
 */
export function showRules(name, options) {
  const variant = variantNamed(name);
  if (!variant) return sheet(t("Rules"), h("p", {}, t("This game is no longer installed.")));
  return sheet(
    variant.title,
    h("p", { class: "lead" }, variant.summary),
    rulesList(name, options),
    variant.rules.map((paragraph) => h("p", {}, paragraph)),
  );
}
