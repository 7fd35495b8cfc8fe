/** A new game with company: who sits where, at this device or elsewhere. */

import { ask, backend } from "../api.js";
import { button, confirm, field, form, nameInput, page, select } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { startGame } from "../play/seating.js";
import { botFor, botLabel, choose, preferredVariant, profile } from "../visitor.js";
import { t } from "../words.js";
import { houseRulesForm, rulesInForce } from "./house-rules.js";
import { withName } from "./naming.js";
import { variantPicker } from "./shelf.js";
import { tableChoices } from "./tables.js";

const [HERE, AWAY] = ["here", "away"];

export function setupScreen() {
  const me = set(nameInput(profile.name), { "aria-label": t("Your name") });
  /** @type {{kind: string, name: HTMLInputElement}[]} */
  const others = [];
  const add = (/** @type {string} */ kind) => {
    const label = t("Player {number}", { number: others.length + 2 });
    others.push({ kind, name: set(nameInput(label), { "aria-label": t("Name") }) });
  };
  const [table, rules] = [h("div", { class: "list" }), h("details")];
  const room = backend.onDevice ? null : tableChoices();
  let variant = preferredVariant();
  let house = houseRulesForm(variant);

  const offerListing = () => room?.offerListing(others.some(({ kind }) => kind === AWAY));
  const draw = () => {
    others.splice(variant.max_players - 1);
    while (others.length < Math.min(Math.max(variant.min_players, 2), variant.max_players) - 1)
      add(backend.onDevice ? HERE : AWAY);
    /** @type {[string, string][]} */
    const kinds = [[HERE, t("A friend, on this device")]];
    if (!backend.onDevice) kinds.unshift([AWAY, t("A friend, by invitation")]);
    for (const bot of variant.bots) kinds.push([`bot:${bot}`, botLabel(bot)]);
    const rows = others.map((seat, n) => {
      if (!kinds.some(([kind]) => kind === seat.kind)) seat.kind = `bot:${botFor(variant)}`;
      const kind = select(kinds, seat.kind, (value) => {
        seat.kind = value;
        seat.name.hidden = seat.name.disabled = value !== HERE;
        offerListing();
      });
      seat.name.hidden = seat.name.disabled = seat.kind !== HERE;
      const remove = () => {
        others.splice(n, 1);
        draw();
      };
      return h(
        "div",
        { class: "seat" },
        set(kind, { "aria-label": t("Player {number}", { number: n + 2 }) }),
        others.length >= Math.max(variant.min_players, 2) &&
          button(t("Remove"), remove, { look: "round", symbol: "close" }),
        seat.name,
      );
    });
    offerListing();
    const another = () => {
      add(others[others.length - 1].kind);
      draw();
      [...table.querySelectorAll("select")].at(-1)?.focus();
    };
    fill(
      table,
      field(t("Your name"), me),
      rows,
      others.length + 1 < variant.max_players &&
        button(t("Add a player"), another, { symbol: "plus" }),
    );
  };
  /** @param {import("../types.js").Variant} chosen */
  const changed = (chosen) => {
    [variant, house] = [chosen, houseRulesForm(chosen)];
    draw();
    fill(rules, h("summary", {}, t("House rules")), house.element);
  };
  const start = async () => {
    const seats = [
      null,
      ...others.map(({ kind }) => (kind === HERE || kind === AWAY ? null : kind)),
    ];
    const names = others.flatMap(({ kind, name }) => (kind === HERE ? [name.value] : []));
    const [game, options] = [variant.name, house.options()];
    if (me.value !== profile.name) await choose("name", me.value);
    const chosen = room?.chosen();
    const begin = (more = {}) => {
      const deal = () => startGame(game, { ...options, ...more }, seats, [profile.name, ...names], chosen);
      return chosen?.listed ? withName(deal) : deal();
    };
    /** @type {import("../types.js").RulesText | false} */
    const limits = seats.length > 2 && (await ask("rules", { body: { variant: game, options } }));
    const [needed] = limits && seats.length > limits.most_players ? rulesInForce(game, limits.for_more_players) : [];
    if (!limits || !needed) return begin();
    const why = t("These rules are for {most} players at most. Change one, and all {number} can play.", { most: limits.most_players, number: seats.length });
    return confirm(t("{rule}: {value}", needed), why, () => begin(limits.for_more_players), t("Back"));
  };
  changed(variant);
  return page(
    t("New game"),
    "#/",
    form(t("Start"), start, variantPicker(changed), [
      h("h2", {}, t("Players")),
      table,
      room?.element,
      rules,
    ]),
  );
}
