/** A game from a file that someone sent. It joins nobody's results. */

import { ask, Refusal, sleep } from "../api.js";
import { attempt, button, page, sheet, toast } from "../controls.js";
import { fill, h } from "../dom.js";
import { filmSource } from "../replay/film.js";
import { replayTable } from "../replay/player.js";
import { t } from "../words.js";
import { account, isMistake } from "./review.js";

const LARGEST = 3 << 20;

/** @type {Awaited<ReturnType<typeof filmSource>> | undefined} */
let opened;
/** Its file, as the server takes it. */
let body = { file: "" };

/** @param {File} file */
export async function openRecord(file) {
  if (file.size > LARGEST) throw new Refusal("too_large", t("That file is too large: a record may be 3 MB at most."));
  toast(t("Opening the game…"));
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([file]));
  await new Promise((resolve) => (reader.onloadend = resolve));
  const sent = { file: `${reader.result}`.split(",")[1] ?? "" };
  /** @type {import("../types.js").Opened} */
  const reply = await ask("records", { body: sent });
  [opened, body] = [await filmSource(reply.record, reply.film, reply.by_the_rules), sent];
  if (location.hash === "#/sent") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/sent";
}

export function openButton() {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      if (file) await openRecord(file).finally(() => (input.value = ""));
    });
  return [button(t("Open a game from a file"), () => input.click(), { symbol: "download" }), input];
}

/** A file may be dropped on any screen. */
export function takeDrops() {
  const hasFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    attempt(() => openRecord(file));
  });
}

/** @type {import("../app.js").Screen} */
export function sentScreen(signal, move, seat) {
  if (!opened) return "#/games";
  if (opened.failure) return page(t("Proof"), "#/games", ...opened.failure);
  const corner = button(t("Back"), "#/games", { look: "round", symbol: "back" });
  const accounts = h("div", { class: "stack" }, h("p", { class: "note" }, t("Going over every move…")));
  async function* mistakes() {
    for (;;) {
      /** @type {import("../types.js").ReviewProgress} */
      const { done, total, review } = await ask("records/review", { body, signal });
      if (review) yield review.decisions.filter(isMistake);
      if (review && done === total)
        fill(accounts, review.players.flatMap((player) => [h("h3", {}, player.name), account(review, player)]));
      if (done === total) return;
      await sleep(2000, signal);
    }
  }
  const more = () => [button(t("Review"), () => sheet(t("Review"), accounts), { symbol: "chart" })];
  return replayTable({ ...opened, route: "#/sent", corner, mistakes, more }, signal, move, seat);
}
