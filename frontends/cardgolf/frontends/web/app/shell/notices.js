/** What the app itself has to say. It stands outside the body, which each screen replaces. */

import { closeSheet } from "../../page/controls.js";
import { fill, h, set } from "../../page/dom.js";
import { stillCard } from "../../page/table/card.js";

const strip = h("div", { class: "app-progress", role: "status" });
const cover = h("div", { class: "app-cover", role: "alertdialog", "aria-labelledby": "app-title" });
const [label, bar] = [h("span"), h("progress")];

/**
 * @param {string} text
 * @param {number} [fraction] With none, it is not known how long it will take.
 */
export function showProgress(text, fraction) {
  if (label.textContent !== text) label.textContent = text;
  set(bar, { value: fraction, "aria-label": text });
  if (!strip.isConnected) document.documentElement.append(fill(strip, label, bar));
}

export const hideProgress = () => strip.remove();

/**
 * Cover the screen, which keeps its state, until `uncover`.
 * @param {string} title
 * @param {string} text
 * @param {import("../../page/dom.js").Child[]} actions
 */
export function coverWith(title, text, ...actions) {
  const heading = h("h1", { id: "app-title", tabindex: -1 }, title);
  const words = [heading, h("p", { class: "muted" }, text)];
  const content = h("div", { class: "stack" }, stillCard("JK"), words, actions);
  closeSheet();
  hideProgress();
  document.documentElement.append(fill(cover, h("div", { class: "page notice" }, content)));
  document.body.inert = true;
  heading.focus();
}

export function uncover() {
  cover.remove();
  document.body.inert = false;
}
