/** A game's rules, as its plugin tells them. */

import { sheet } from "../controls.js";
import { h } from "../dom.js";
import { variantNamed } from "../visitor.js";
import { figure, t } from "../words.js";

/**
 * @param {string} name
 * @param {Record<string, import("../types.js").Value>} options Those of the game in hand.
 */
export function showRules(name, options = {}) {
  const variant = variantNamed(name);
  if (!variant) return sheet(t("Rules"), h("p", {}, t("This game is no longer installed.")));
  const house = variant.options.flatMap((option) => {
    const value = options[option.name] ?? option.default;
    const shown =
      typeof value === "boolean"
        ? value
          ? t("Yes")
          : t("No")
        : typeof value === "number"
          ? figure(value)
          : value;
    return value === option.default
      ? []
      : [h("p", { class: "field" }, h("span", {}, option.help), h("b", {}, shown))];
  });
  return sheet(
    variant.title,
    h("p", { class: "lead" }, variant.summary),
    house.length > 0 && [h("h3", {}, t("House rules")), h("div", { class: "list" }, house)],
    variant.rules.map((paragraph) => h("p", {}, paragraph)),
  );
}
