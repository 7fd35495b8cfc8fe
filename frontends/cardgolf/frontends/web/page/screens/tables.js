/** Open tables: the live list on the home screen, and what a host chooses for one. */

import { ask, Refusal, sleep, unlessTransient } from "../api.js";
import { attempt, button, field, select, toggle } from "../controls.js";
import { fill, h } from "../dom.js";
import { sitDown } from "../play/seating.js";
import { profile } from "../visitor.js";
import { t } from "../words.js";
import { rulesInForce } from "./house-rules.js";

/** @import { OpenTable } from "../types.js" */

const POLL = 3000;
const TRIES = 10;
const CLOCKS = [15, 30, 60, 120];

/** @param {AbortSignal} signal */
export function openTables(signal) {
  const rows = h("div", { class: "list tables" });
  const list = h("div", { class: "stack" }, h("h2", {}, t("Open tables")), rows);
  attempt(async () => {
    for (let shown = ""; ; await sleep(POLL, signal)) {
      if (document.hidden && shown) continue;
      /** @type {{tables: OpenTable[]} | null} */
      const reply = await ask("tables", { signal }).catch(unlessTransient);
      if (!reply || shown === (shown = JSON.stringify(reply.tables))) continue;
      list.hidden = !reply.tables.length;
      fill(rows, reply.tables.map(row));
    }
  });
  list.hidden = true;
  return list;
}

/** Join a table of a game, or open one. @param {string} variant */
export async function playSomeone(variant) {
  for (let tries = TRIES; ; ) {
    try {
      return await sit(await ask("tables", { body: { variant } }));
    } catch (error) {
      // Someone else may have taken the last seat first.
      if (!(error instanceof Refusal) || error.code !== "forbidden" || !--tries) throw error;
    }
  }
}

/** The fields of the form for a new game, and what they show. */
export function tableChoices() {
  const listed = toggle(false, () => {});
  /** @type {[string, string][]} */
  const times = CLOCKS.map((seconds) => [`${seconds}`, t("{seconds} s", { seconds })]);
  const clock = select([["", t("No limit")], ...times], "", () => {});
  const listing = field(t("List the table, for anyone to join"), listed);
  return {
    element: h("div", { class: "list" }, field(t("Time for a turn"), clock), listing),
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

/** @param {OpenTable} table */
function row(table) {
  const { variant, title, options, clock, seats, labels, mine } = table;
  const taken = labels.filter((_, seat) => seats[seat] !== null);
  const detail = [
    taken.join(", "),
    clock && t("{seconds} s a turn", { seconds: clock }),
    ...rulesInForce(variant, options).map((inForce) => t("{rule}: {value}", inForce)),
  ];
  const link = button(title, () => sit(table), { detail: detail.filter(Boolean).join(" · ") });
  link.append(h("b", { class: mine ? "tag" : "tag open" }, `${taken.length}/${seats.length}`));
  return link;
}
