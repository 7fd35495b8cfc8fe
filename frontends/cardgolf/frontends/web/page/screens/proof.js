/** This browser's own check of a finished game, in plain words. */

import { request } from "../api.js";
import { icon } from "../art/icons.js";
import { page } from "../controls.js";
import { h } from "../dom.js";
import { witnessOf } from "../play/seating.js";
import { check } from "../proof/check.js";
import { t } from "../words.js";
import { finishedGame } from "./notices.js";

const SYMBOLS = /** @type {const} */ ({ proved: "check", failed: "close", unchecked: "dash" });

/** @type {import("../app.js").Screen} */
export async function proofScreen(signal, game) {
  await finishedGame(game, signal);
  const record = await (await request(`games/${game}/record`, { signal })).text();
  const witness = witnessOf(game);
  const testimony = witness.testimony();
  const { status, summary, findings } = check(record, testimony, t);
  const words = { proved: t("Proved"), failed: t("Failed"), unchecked: t("Not checked") };
  const lines = findings.map((finding) =>
    h(
      "li",
      { "data-topic": finding.topic, "data-status": finding.status },
      h(
        "span",
        { class: "medal", role: "img", "aria-label": words[finding.status] },
        icon(SYMBOLS[finding.status]),
      ),
      finding.text,
    ),
  );
  // The download is the very text that was checked, not another answer from the server.
  const href = URL.createObjectURL(new Blob([record], { type: "application/jsonl" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return page(
    t("Proof"),
    `#/game/${game}`,
    h(
      "div",
      { class: "verdict", "data-status": status },
      h("span", { class: "medal" }, icon(status === "proved" ? "shield" : SYMBOLS[status])),
      h("h2", {}, summary),
      h(
        "p",
        { class: "muted" },
        t("This browser did the check itself. Whoever runs the server could still see the cards."),
      ),
    ),
    !witness.stored &&
      h(
        "p",
        { class: "panel" },
        t(
          "This browser offers no storage, so it can check only what it has seen since the page was loaded.",
        ),
      ),
    h("ul", { class: "list findings" }, lines),
    h(
      "a",
      { class: "button primary", href, download: `cardgolf-${game}.jsonl` },
      icon("download"),
      t("Download the record"),
    ),
    testimony.receipt &&
      h("p", { class: "note" }, t("Your latest receipt:"), " ", h("code", {}, testimony.receipt)),
  );
}
