/** A game's rules, as its plugin tells them. */

import { ask } from "../api.js";
import { attempt, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { rulesInForce, rulesList } from "./house-rules.js";

/** @typedef {import("./house-rules.js").Options} Options */

/**
 * The rules under some options. The standard game's are at hand, and others are asked for.
 * @param {string} name
 * @param {Options} options
 * @returns {Promise<string[]>}
 */
export async function rulesText(name, options) {
  if (!rulesInForce(name, options).length) return variantNamed(name)?.rules ?? [];
  return (await ask("rules", { body: { variant: name, options } })).rules;
}

/**
 * @param {string} name
 * @param {Options} options Those of the game in hand.
 */
export function showRules(name, options) {
  const variant = variantNamed(name);
  if (!variant) return sheet(t("Rules"), h("p", {}, t("This game is no longer installed.")));
  const text = h("div", { class: "stack" });
  sheet(variant.title, h("p", { class: "lead" }, variant.summary), rulesList(name, options), text);
  return attempt(async () => fill(text, (await rulesText(name, options)).map((paragraph) => h("p", {}, paragraph))));
}
