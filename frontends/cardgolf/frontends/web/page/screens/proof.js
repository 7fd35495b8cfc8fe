/** This browser's own check of a finished game, in plain words. */

import { askForText, backend } from "../api.js";
import { icon } from "../art/icons.js";
import { page } from "../controls.js";
import { h } from "../dom.js";
import { check } from "../proof/check.js";
import { report } from "../proof/report.js";
import { seenLog } from "../proof/seen-log.js";
import { t } from "../words.js";
import { finishedGame } from "./notices.js";

/** @type {import("../app.js").Screen} */
export async function proofScreen(signal, game) {
  const { mine } = await finishedGame(game, signal);
  const record = await askForText(`games/${game}/record`, { signal });
  const seen = await seenLog(game).read();
  const caveat = missing(seen, mine !== undefined);
  // The download is the very text that was checked, not another answer from the server.
  const href = URL.createObjectURL(new Blob([record], { type: "application/jsonl" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return page(
    t("Proof"),
    `#/game/${game}`,
    ...report(
      (kept) => check(record, { ...seen, kept }, t),
      h(
        "p",
        { class: "muted" },
        backend.onDevice
          ? t(
              "The dealer, called the server below, was this device. The check shows that the app dealt by its own rules. It proves nothing to anyone else: whoever holds the device could have seen or chosen the cards.",
            )
          : t("This browser did the check itself. Whoever runs the server could still see the cards."),
      ),
      caveat && h("p", { class: "panel" }, caveat),
    ),
    h(
      "a",
      { class: "button primary", href, download: `cardgolf-${game}.jsonl` },
      icon("download"),
      t("Download the record"),
    ),
    seen.receipt &&
      seen.entries.some((entry) => entry.kind === "view" && !entry.over) &&
      h("p", { class: "note" }, t("Your latest receipt:"), " ", h("code", {}, seen.receipt)),
  );
}

/**
 * Why this browser has less to check the record against than a player would expect.
 * @param {import("../proof/seen-log.js").Seen} seen
 * @param {boolean} played Whether the visitor had a seat.
 */
function missing({ entries, stored }, played) {
  if (!stored)
    return t(
      "This browser offers no storage, so it can check only what it has seen since the page was loaded.",
    );
  if (played && !entries.some((entry) => entry.kind === "view" && !entry.over))
    return t(
      "What you were shown during this game is not in this browser. Its storage was cleared, or you played on another device.",
    );
  return null;
}
