/** Saving everything to one file, restoring it here or on another device, and undoing that. */

import { Refusal } from "../../page/api.js";
import { attempt, button, closeSheet, confirm, sheet } from "../../page/controls.js";
import { fill, h } from "../../page/dom.js";
import { remember } from "../../page/remembered.js";
import { openRecord } from "../../page/screens/sent.js";
import { language, t } from "../../page/words.js";
import { rememberAfresh } from "./early.js";
import { coverWith, hideProgress, showProgress } from "./notices.js";
import { restart } from "./places.js";

/** @import { Engine } from "./engine.js" */
/** @import { Copy } from "./storage.js" */

/** @param {Promise<Engine>} engine */
export function saveButton(engine) {
  const save = async () => {
    const { file } = await (await engine).saved();
    const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    h("a", { href, download: `cardgolf-${new Date().toISOString().slice(0, 10)}.db` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button(t("Save everything to a file"), save, { symbol: "download" });
}

/** @param {Promise<Engine>} engine */
export function restoreButton(engine) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      if (file) await offerFile(await engine, file).finally(() => (input.value = ""));
    });
  return [button(t("Restore from a file"), () => input.click(), { symbol: "history" }), input];
}

/** A button for each state that a restore has replaced. @param {Promise<Engine>} engine */
export function undoButtons(engine) {
  const list = h("div", { class: "list app-copies" });
  engine.then(async (started) => {
    const buttons = ((await started.storage?.copies()) ?? []).map((copy) => {
      const offer = () => offerCopy(started, copy, () => undo.remove());
      const undo = button(t("Undo the restore"), offer, { symbol: "back", detail: describe(copy) });
      return undo;
    });
    fill(list, buttons);
  });
  return list;
}

/** @param {Copy} copy */
function describe([, when, count]) {
  const time = new Date(when).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  return t("One game, replaced on {time}|{count} games, replaced on {time}", { count, time });
}

/** @type {(engine: Engine, picked: File) => Promise<void>} */
async function offerFile(engine, picked) {
  // It may be one game's record, which is only looked at.
  if ((await picked.slice(0, 6).text()) !== "SQLite") return openRecord(picked);
  const file = new Uint8Array(await picked.arrayBuffer());
  const [image, count] = await checked(engine, file);
  sheet(
    t("Restore from a file"),
    h("p", {}, t("The file holds one game.|The file holds {count} games.", { count })),
    replaceButton(() => restore(engine, file, image)),
    button(t("Cancel"), closeSheet),
  );
}

/** @type {(engine: Engine, copy: Copy, deleted: () => void) => void} */
function offerCopy(engine, copy, deleted) {
  const undo = async () => {
    const file = (await engine.storage?.readCopy(copy)) ?? new Uint8Array();
    await restore(engine, file, (await checked(engine, file))[0], copy);
  };
  const discard = async () => {
    await engine.storage?.deleteCopy(copy);
    closeSheet();
    deleted();
  };
  const askToDiscard = () =>
    confirm(t("Delete this copy"), t("The restore can then no longer be undone."), discard);
  sheet(
    t("Undo the restore"),
    h("p", {}, describe(copy)),
    replaceButton(undo),
    button(t("Delete this copy"), askToDiscard),
    button(t("Cancel"), closeSheet),
  );
}

/** @param {() => Promise<void>} replace */
const replaceButton = (replace) => [
  h("p", {}, t("It replaces all the games, coins and settings on this device."), " ", undoable()),
  button(t("Replace everything"), replace, { look: "primary" }),
];

const undoable = () => t("You can undo this in the settings.");
const unfit = () =>
  new Refusal(
    "bad_request",
    t("That file was not saved by this app, or is damaged. Nothing was changed. To look at a game from another store, export it and open its record."),
  );

/** @type {(engine: Engine, file: Uint8Array) => Promise<[image: Uint8Array, games: number]>} */
async function checked(engine, file) {
  showProgress(t("Checking the file…"));
  const found = await engine.checked(file).finally(hideProgress);
  if (!found) throw unfit();
  return found;
}

/** @type {(engine: Engine, file: Uint8Array, image: Uint8Array, source?: Copy) => Promise<void>} */
async function restore(engine, file, image, source) {
  showProgress(t("Restoring…"));
  const evidence = await engine.restore(file, image, source).catch(() => {
    hideProgress();
    throw new Refusal("store_error", t("The file could not be stored. Nothing was changed."));
  });
  // A round that is played again has a showdown that nobody has seen.
  for (const [game] of evidence) remember(`showdowns:${game}`, null);
  await rememberAfresh((urls) => engine.preview(image, urls));
  const onward = button(t("Home"), restart, { look: "primary" });
  coverWith(t("Everything is restored"), undoable(), onward);
}
