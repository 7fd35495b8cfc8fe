/** House rules: a form made from a variant's options, and those in force at a table. */

import { Refusal } from "../api.js";
import { attempt, button, field, select, toggle } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { choose, profile, variantNamed } from "../visitor.js";
import { capital, figure, t } from "../words.js";

/** @import { Option, Value, Variant } from "../types.js" */
/** @typedef {Record<string, Value>} Options */

/**
 * Every option's value, under some house rules.
 * @param {Variant} variant
 * @param {Options} house By default the visitor's. It may name a preset.
 * @returns {Options}
 */
export function optionsUnder(variant, house = profile.rules[variant.name] ?? {}) {
  const chosen = { ...variant.presets[`${house.preset}`], ...house };
  return Object.fromEntries(variant.options.map((o) => [o.name, chosen[o.name] ?? o.default]));
}

/**
 * The options that differ from the game's own, in words.
 * @param {string} variant
 * @param {Options} options
 */
export function rulesInForce(variant, options) {
  return (variantNamed(variant)?.options ?? []).flatMap((option) => {
    const value = options[option.name] ?? option.default;
    if (value === option.default) return [];
    const words = { true: t("Yes"), false: t("No") };
    const shown =
      typeof value === "number"
        ? figure(value)
        : typeof value === "boolean"
          ? words[`${value}`]
          : capital(`${value}`);
    return [{ rule: option.help || option.name, value: shown }];
  });
}

/**
 * The same as a list, or nothing for the standard game.
 * @param {string} variant
 * @param {Options} options
 */
export function rulesList(variant, options) {
  const lines = rulesInForce(variant, options).map(({ rule, value }) =>
    h("li", {}, h("span", {}, rule), h("b", {}, value)),
  );
  return (
    lines.length > 0 &&
    h("section", { class: "in-force" }, h("h3", {}, t("House rules")), h("ul", {}, lines))
  );
}

/**
 * Each change is also kept for the next game, but `options` never waits for that.
 * @param {Variant} variant
 * @returns {{element: HTMLElement, options: () => Options}} `options` is what the form shows.
 */
export function houseRulesForm(variant) {
  const element = h("div", { class: "stack house-rules" });
  let house = { ...profile.rules[variant.name] };
  /** The house rules that the server has been told. */
  const told = { ...house };

  const keep = async () => {
    const changed = Object.keys({ ...told, ...house }).filter((key) => told[key] !== house[key]);
    const saving = changed.map(async (key) => {
      const before = told[key];
      told[key] = house[key];
      await choose(`${variant.name}.${key}`, `${house[key] ?? "default"}`).catch((error) => {
        told[key] = before;
        throw error;
      });
    });
    await Promise.all(saving);
  };

  /** @type {(option: Option, value: Value) => HTMLElement} */
  const row = (option, value) => {
    const problem = h("small", { class: "problem", role: "alert" });
    /** What held before the typing began. On the way to a bad number come some good ones. */
    let before = house[option.name];
    const control = controlFor(option, value, async (next) => {
      fill(problem, next === null && allowed(option));
      set(control, { "aria-invalid": next === null });
      house[option.name] = next ?? before;
      await keep().catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        fill(problem, t("This is not kept for later games: {reason}", { reason: error.message }));
      });
    });
    control.addEventListener("change", () => (before = house[option.name]));
    control.addEventListener("invalid", (event) => {
      event.preventDefault();
      for (const around of document.querySelectorAll("details"))
        around.open ||= around.contains(control);
      control.focus();
    });
    const line = field(option.help || option.name, control);
    line.append(problem);
    return line;
  };

  /** @param {Options} next */
  const replace = (next) => {
    house = next;
    draw();
    return keep();
  };
  const draw = () => {
    /** @type {[string, string][]} */
    const presets = Object.entries(variant.preset_labels).map(([name, label]) => [name, capital(label)]);
    const preset = select([["default", t("None")], ...presets], `${house.preset}`, (name) =>
      replace({ ...house, preset: name }),
    );
    const values = optionsUnder(variant, house);
    const optionsOf = (/** @type {string} */ group) =>
      variant.options.filter((o) => o.group === group);
    const rows = (/** @type {string} */ group) =>
      optionsOf(group).map((o) => row(o, values[o.name]));
    const groups = [...new Set(variant.options.flatMap((option) => option.group || []))];
    const folded = groups.map((group) =>
      h(
        "details",
        { open: optionsOf(group).some((option) => values[option.name] !== option.default) },
        h("summary", {}, group),
        h("div", { class: "list" }, rows(group)),
      ),
    );
    fill(
      element,
      h("div", { class: "list" }, presets.length > 0 && field(t("Preset"), preset), rows("")),
      folded,
      button(t("Back to the standard rules"), () => replace({}), { symbol: "history" }),
    );
  };
  draw();
  return { element, options: () => optionsUnder(variant, house) };
}

/**
 * @param {Option} option
 * @param {Value} value
 * @param {(value: Value) => unknown} changed It is given null for a number that will not do.
 * @returns {HTMLElement}
 */
function controlFor({ type, low, high, choices }, value, changed) {
  if (type === "bool") return toggle(Boolean(value), changed);
  if (type === "choice")
    return select(
      choices.map((choice) => [`${choice}`, capital(`${choice}`)]),
      `${value}`,
      (text) => changed(choices.find((choice) => `${choice}` === text) ?? text),
    );
  const step = type === "int" ? 1 : "any";
  const input = h("input", { type: "number", required: true, min: low, max: high, step });
  input.value = `${value}`;
  input.oninput = () => attempt(() => changed(input.validity.valid ? input.valueAsNumber : null));
  return input;
}

/** @param {Option} option */
function allowed({ type, low, high }) {
  const range = { low: low ?? 0, high: high ?? 0 };
  return type === "int"
    ? t("Enter a whole number from {low} to {high}.", range)
    : t("Enter a number from {low} to {high}.", range);
}
