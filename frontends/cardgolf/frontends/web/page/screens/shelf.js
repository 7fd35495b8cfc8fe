/** Choosing a game: the main ones and the latest other to hand, and the rest on a shelf by family. */

import { attempt, button, closeSheet, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { choose, preferredVariant, profile, variantNamed, variants } from "../visitor.js";
import { t } from "../words.js";

/** @import { Variant } from "../types.js" */

/** @param {(variant: Variant) => void} changed Called at once, before the choice is kept. */
export function variantPicker(changed) {
  const element = h("div", { class: "choices", role: "radiogroup", "aria-label": t("Game") });
  const main = profile.main_games.flatMap((name) => variantNamed(name) ?? []);
  /** @param {Variant} variant */
  const pick = (variant) => {
    if (!main.includes(variant)) remember("other game", variant.name);
    changed(variant);
    attempt(() => choose("game", variant.name));
  };
  /** @param {Variant} chosen */
  const draw = (chosen) => {
    const other = main.includes(chosen) ? variantNamed(recall("other game") ?? "") : chosen;
    const toHand = [...main, ...(other ? [other] : [])];
    const choices = toHand.map((variant) => {
      const radio = { type: "radio", name: "game", checked: variant === chosen, onchange: () => pick(variant) };
      return h("label", {}, h("input", radio), variant.title);
    });
    const more = () =>
      showShelf(main, (variant) => {
        closeSheet();
        pick(variant);
        draw(variant);
      });
    fill(element, choices, variants.length > toHand.length && h("button", { type: "button", onclick: more }, t("More games")));
  };
  draw(preferredVariant());
  return element;
}

/**
 * @param {Variant[]} main
 * @param {(variant: Variant) => void} picked
 */
function showShelf(main, picked) {
  const rest = variants.filter((variant) => !main.includes(variant));
  const families = [...new Set(rest.map(({ family }) => family))].sort((a, b) => Number(!a) - Number(!b));
  /** @param {Variant} variant */
  const entry = (variant) => {
    const { title, summary, min_players: low, max_players: high } = variant;
    const players = low === high ? t("{count} player|{count} players", { count: low }) : t("{low} to {high} players", { low, high });
    return button(title, () => picked(variant), { detail: `${players} · ${summary}` });
  };
  const shelf = (/** @type {Variant[]} */ games) => h("div", { class: "list shelf" }, games.map(entry));
  sheet(
    t("All games"),
    main.length > 0 && shelf(main),
    ...families.flatMap((family) => [
      h("h3", {}, family || t("Other games")),
      shelf(rest.filter((variant) => variant.family === family)),
    ]),
  );
}
