/** A form made from a variant's options. Each change is kept at once. */

import { attempt, button, field, select, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { choose, profile } from "../visitor.js";
import { capital, t } from "../words.js";

/** @import { Option, Value, Variant } from "../types.js" */

/** @param {Variant} variant */
export function houseRules(variant) {
  const list = h("div", { class: "list" });
  const house = () => profile.rules[variant.name] ?? {};
  const valueOf = (/** @type {Option} */ option) =>
    house()[option.name] ?? variant.presets[`${house().preset}`]?.[option.name] ?? option.default;
  /** @type {(key: string, value: Value) => Promise<void>} */
  const keep = (key, value) => choose(`${variant.name}.${key}`, `${value}`);

  /** @param {Option} option */
  const control = (option) => {
    const { name, type, low, high, choices } = option;
    if (type === "bool")
      return toggle(Boolean(valueOf(option)), (on) => keep(name, on).catch(undo));
    if (type === "choice")
      return select(
        choices.map((choice) => [choice, capital(choice)]),
        `${valueOf(option)}`,
        (choice) => keep(name, choice).catch(undo),
      );
    const step = type === "int" ? 1 : "any";
    const input = h("input", {
      type: "number",
      required: true,
      min: low,
      max: high,
      step,
      value: `${valueOf(option)}`,
    });
    input.onchange = () =>
      input.reportValidity() && attempt(() => keep(name, input.value).catch(undo));
    return input;
  };
  /** The form shows what is kept, never what was refused. @param {unknown} error */
  const undo = (error) => {
    draw();
    throw error;
  };
  const reset = async () => {
    for (const key of Object.keys(house())) await keep(key, "default");
    draw();
  };
  const draw = () => {
    /** @type {[string, string][]} */
    const presets = Object.keys(variant.presets).map((name) => [name, capital(name)]);
    const preset = select([["default", t("None")], ...presets], `${house().preset}`, (name) =>
      keep("preset", name).finally(draw),
    );
    return fill(
      list,
      presets.length > 0 && field(t("Preset"), preset),
      variant.options.map((option) => field(option.help || option.name, control(option))),
      button(t("Back to the standard rules"), reset, { symbol: "history" }),
    );
  };
  return draw();
}
