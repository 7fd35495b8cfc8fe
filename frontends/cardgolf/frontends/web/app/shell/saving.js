/** Saving everything to one file, and restoring it here or on another device. */

import { Refusal } from "../../page/api.js";
import { attempt, button, closeSheet, sheet } from "../../page/controls.js";
import { h } from "../../page/dom.js";
import { t } from "../../page/words.js";
import { forget } from "./early.js";
import { hideProgress, showProgress } from "./notices.js";
import { restart } from "./places.js";

/** @import { Engine } from "./engine.js" */

/** @param {Promise<Engine>} engine */
export function saveButton(engine) {
  const save = async () => {
    const file = new Blob([await (await engine).image()], { type: "application/octet-stream" });
    const [href, today] = [URL.createObjectURL(file), new Date().toISOString().slice(0, 10)];
    h("a", { href, download: `cardgolf-${today}.db` }).click();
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
      if (!file) return;
      showProgress(t("Checking the file…"));
      await offer(await engine, file).finally(() => {
        input.value = "";
        hideProgress();
      });
    });
  return [button(t("Restore from a file"), () => input.click(), { symbol: "history" }), input];
}

/** @type {(engine: Engine, file: File) => Promise<void>} */
async function offer(engine, file) {
  // Someone may pick a film by mistake, and there would be no memory to read it into.
  const isStore = (await file.slice(0, 6).text()) === "SQLite";
  const found = isStore && (await engine.checked(new Uint8Array(await file.arrayBuffer())));
  if (!found)
    throw new Refusal(
      "bad_request",
      t("That file is damaged, or was not saved by this app. Nothing was changed."),
    );
  const [image, count] = found;
  const replace = async () => {
    await engine.restore(image).catch(() => {
      throw new Refusal("store_error", t("The file could not be stored. Nothing was changed."));
    });
    forget();
    restart();
  };
  sheet(
    t("Restore from a file"),
    h("p", {}, t("The file holds one game.|The file holds {count} games.", { count })),
    h("p", {}, t("It replaces all the games, coins and settings on this device.")),
    saveButton(Promise.resolve(engine)),
    button(t("Replace everything"), replace, { look: "primary" }),
    button(t("Cancel"), closeSheet),
  );
}
