/** The controls that every screen is made of. */

import { Refusal } from "./api.js";
import { icon } from "./art/icons.js";
import { h } from "./dom.js";
import { t } from "./words.js";

/** @import { Icon } from "./art/icons.js" */
/** @import { Child } from "./dom.js" */

/**
 * A link if `action` is a route. Otherwise a button, which ignores taps while it is at work.
 * @param {string} label
 * @param {string | ((event: MouseEvent) => unknown)} action
 * @param {{look?: string, symbol?: Icon, detail?: string}} style The look `round` shows only the symbol.
 * @returns {HTMLElement}
 */
export function button(label, action, { look = "", symbol, detail } = {}) {
  const bare = look.includes("round");
  const attributes = {
    class: `button ${look}`,
    "aria-label": bare ? label : null,
    title: bare ? label : null,
  };
  const content = [
    symbol && icon(symbol),
    !bare && h("span", {}, label, detail && h("small", {}, detail)),
  ];
  if (typeof action === "string") return h("a", { ...attributes, href: action }, content);
  return h("button", { ...attributes, type: "button", onclick: oneAtATime(action) }, content);
}

/** @param {(event: any) => unknown} action */
function oneAtATime(action) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    if (busy) return;
    busy = true;
    await attempt(() => action(event)).finally(() => (busy = false));
  };
}

/**
 * Do something that the server may refuse, and show its reason if it does.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Refusal) toast(error.message);
    else if (!wasLeft(error)) throw error;
  }
}

/** Whether work stopped only because its screen was left. @param {unknown} error */
export const wasLeft = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("p", { class: "toast", role: "alert" }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), 3000 + 40 * text.length);
  return note;
}

/**
 * Go to another screen, and say why.
 * @param {string} route
 * @param {string} text
 */
export function leaveFor(route, text) {
  closeSheet();
  toast(text).classList.add("lasting");
  location.replace(route);
}

/**
 * A modal sheet, in place of any that is open.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function sheet(title, ...content) {
  closeSheet();
  const close = button(t("Close"), closeSheet, { look: "round", symbol: "close" });
  const head = h("header", {}, h("h2", { id: "sheet-title" }, title), close);
  const body = h("div", { class: "stack", tabindex: -1, autofocus: true }, ...content);
  const dialog = h("dialog", { class: "sheet", "aria-labelledby": "sheet-title" }, head, body);
  dialog.onclose = () => dialog.remove();
  // A drag that selects some text and ends on the backdrop is a click on the dialog too.
  let onBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => (onBackdrop = event.target === dialog));
  dialog.addEventListener("click", (event) => onBackdrop && event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0;
  return dialog;
}

/**
 * Ask before an action that should not be taken by accident.
 * @param {string} title
 * @param {string} text
 * @param {() => unknown} action
 * @param {string} no The label of the way out.
 */
export const confirm = (title, text, action, no = t("Not now")) =>
  sheet(title, h("p", {}, text), button(title, action, { look: "primary" }), button(no, closeSheet));

export function closeSheet() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * A screen that is not a table: a heading, a way back, and a column.
 * @param {string} title
 * @param {string} back
 * @param {(Child | Child[])[]} content
 */
export function page(title, back, ...content) {
  const head = h(
    "header",
    {},
    button(t("Back"), back, { look: "round", symbol: "back" }),
    h("h1", {}, title),
  );
  return h("main", { class: "page" }, head, h("div", { class: "stack" }, ...content));
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 */
export function select(choices, chosen, changed) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return reporting(h("select", {}, options), "value", changed);
}

/**
 * @param {boolean} on
 * @param {(on: boolean) => unknown} changed
 */
export function toggle(on, changed) {
  const control = h("input", { type: "checkbox", role: "switch", checked: on });
  return reporting(control, "checked", changed);
}

/**
 * Report each change of a control. If one fails, the control shows again the value that holds.
 * @template {HTMLElement} Control
 * @template {keyof Control} Property
 * @param {Control} control
 * @param {Property} property
 * @param {(value: Control[Property]) => unknown} changed
 */
function reporting(control, property, changed) {
  let holds = control[property];
  control.onchange = () =>
    attempt(async () => {
      const wanted = control[property];
      try {
        await changed(wanted);
        holds = wanted;
      } catch (error) {
        if (control[property] === wanted) control[property] = holds;
        throw error;
      }
    });
  return control;
}

/** @param {string} value */
export function nameInput(value) {
  const limits = { required: true, maxlength: 40, autocomplete: "off", enterkeyhint: "done" };
  const input = h("input", { type: "text", value, ...limits });
  input.addEventListener("input", () => input.setCustomValidity(wrongWith(input.value.trim())));
  return input;
}

/** @param {string} name */
function wrongWith(name) {
  if (/^bot:/i.test(name)) return t("A name that starts with bot: would seat a bot.");
  return /[^\p{C}\p{Z}\p{Mn}]/u.test(name) ? "" : t("Enter a name.");
}

/**
 * @param {string} label Of the button that submits it.
 * @param {() => unknown} submit
 * @param {(Child | Child[])[]} content
 */
export function form(label, submit, ...content) {
  const send = oneAtATime(submit);
  const element = h(
    "form",
    { class: "stack" },
    ...content,
    h("button", { class: "button primary large" }, label),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    send(event);
  };
  return element;
}
