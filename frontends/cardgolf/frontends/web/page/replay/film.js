/** A game that comes whole, from a file: its replay, and this browser's check of it. */

import { button, sheet } from "../controls.js";
import { h } from "../dom.js";
import { check } from "../proof/check.js";
import { SeenLog } from "../proof/seen-log.js";
import { report } from "../proof/report.js";
import { t } from "../words.js";
import { FACE_UP } from "./player.js";

/** @import { Film, View } from "../types.js" */

/** @param {Film} film @returns {View[][]} By viewer. */
function unrolled({ frames, results }) {
  /** @type {any[][]} */
  const reels = frames[0].map(() => []);
  for (const changes of frames) {
    let frame = reels[0].at(-1);
    changes.forEach(({ gone = [], ...changed }, viewer) => {
      frame = { ...frame, ...changed };
      for (const field of /** @type {string[]} */ (gone)) delete frame[field];
      reels[viewer].push(frame);
    });
  }
  const whole = (/** @type {any} */ frame) => ({
    ...frame,
    zones: frame.steps.at(-1).zones,
    results: results.slice(0, frame.finished),
  });
  return reels.map((reel) => reel.map(whole));
}

/**
 * @param {string} record
 * @param {Film} film
 * @param {boolean} audited Whether the moves are known to follow the rules.
 * @param {string} [caveat]
 * @returns {Promise<Omit<import("./player.js").Source, "route" | "corner"> & {failure?: HTMLElement[]}>}
 */
export async function filmSource(record, film, audited, caveat) {
  const reels = unrolled(film);
  const faceUp = reels[reels.length - 1];
  // What is drawn must be the record's too, or a sound record could vouch for another game's cards.
  const drawn = new SeenLog(faceUp[0].game, { load: async () => [], append: async () => {} });
  for (const view of reels.flat()) drawn.saw({ ...view, results: view.over ? view.results : [] });
  const seen = { ...(await drawn.read()), witnessed: false, audited };
  const findings = () => report((kept) => check(record, { ...seen, kept }, t), caveat && h("p", { class: "muted" }, caveat));
  return {
    mine: 0,
    views: (eyes) => (eyes === FACE_UP ? faceUp : reels[Number(eyes)]),
    action: () => button(t("Proof"), () => sheet(t("Proof"), findings()), { look: "primary" }),
    failure: check(record, seen, t).status === "failed" ? findings() : undefined,
  };
}
