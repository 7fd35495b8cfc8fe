/** Open tables: the live list on the home screen, and what a host chooses for one. */

import { ask, isForbidden, Refusal, sleep, unlessTransient } from "../api.js";
import { attempt, button, field, select, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { rematch, sitDown } from "../play/seating.js";
import { profile } from "../visitor.js";
import { duration, t } from "../words.js";
import { rulesInForce } from "./house-rules.js";
import { withName } from "./naming.js";

/** @import { AskedRematch, OpenTable, OpenTables } from "../types.js" */

const POLL = 3000;
const TRIES = 10;
const CLOCKS = [15, 30, 60, 120, 86_400, 3 * 86_400, 7 * 86_400];

/** The `list` of tables, and the rematches that the visitor is `asked` to. @param {AbortSignal} signal */
export function openTables(signal) {
  const rows = h("div", { class: "list tables" });
  const list = h("div", { class: "stack" }, h("h2", {}, t("Open tables")), rows);
  const asked = h("div", { class: "stack", hidden: true });
  attempt(async () => {
    for (let shown = ""; ; await sleep(POLL, signal)) {
      if (document.hidden && shown) continue;
      /** @type {OpenTables | null} */
      const reply = await ask("tables", { signal }).catch(unlessTransient);
      if (!reply || shown === (shown = JSON.stringify(reply))) continue;
      list.hidden = !reply.tables.length;
      fill(rows, reply.tables.map(row));
      asked.hidden = !reply.rematches.length;
      fill(asked, reply.rematches.map(rematchRow));
    }
  });
  list.hidden = true;
  return { list, asked };
}

/** Join a table of a game, or open one. @param {string} variant */
export async function playSomeone(variant) {
  for (let tries = TRIES; ; ) {
    try {
      return await sit(await ask("tables", { body: { variant } }));
    } catch (error) {
      // Someone else may have taken the last seat first.
      if (!isForbidden(error) || !--tries) throw error;
    }
  }
}

/** The fields of the form for a new game, and what they show. */
export function tableChoices() {
  const listed = toggle(false, () => {});
  /** @type {[string, string][]} */
  const times = CLOCKS.map((seconds) => [`${seconds}`, duration(seconds)]);
  const clock = select([["", t("No limit")], ...times], "", () => {});
  const listing = field(t("List the table, for anyone to join"), listed);
  return {
    element: h("div", { class: "list" }, field(t("Time for a move"), clock), listing),
    /** @param {boolean} open Whether there is a seat for a stranger. */
    offerListing: (open) => (listing.hidden = !open),
    chosen: () => ({
      listed: listed.checked && !listing.hidden,
      clock: Number(clock.value) || null,
    }),
  };
}

/** @param {OpenTable} table */
async function sit({ game, invite }) {
  await sitDown(game, invite, [profile.name]);
  location.hash = `#/game/${game}`;
}

/** The list may be a few seconds old. @param {OpenTable} table */
async function sitIfHosted(table) {
  const { host_gone } = await ask(`games/${table.game}/room`);
  if (host_gone && !table.mine)
    throw new Refusal("forbidden", t("The host has left, so this table is off the list."));
  await sit(table);
}

/** @param {AskedRematch} asked */
function rematchRow({ of, title, waiting }) {
  const join = async () => rematch(of, await ask(`games/${of}/access`));
  const detail = `${title} · ${waiting.join(", ")}`;
  return button(t("Join the rematch"), join, { look: "hinted", detail });
}

/** @param {OpenTable} table */
function row(table) {
  const { variant, title, options, clock, seats, labels, mine } = table;
  const taken = labels.filter((_, seat) => seats[seat] !== null);
  const detail = [
    taken.join(", "),
    clock && t("{time} a move", { time: duration(clock) }),
    ...rulesInForce(variant, options).map((inForce) => t("{rule}: {value}", inForce)),
  ];
  const link = button(title, () => withName(() => sitIfHosted(table)), { detail: detail.filter(Boolean).join(" · ") });
  link.append(h("b", { class: mine ? "tag" : "tag open" }, `${taken.length}/${seats.length}`));
  return link;
}
