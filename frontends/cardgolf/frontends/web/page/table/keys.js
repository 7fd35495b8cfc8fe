/** The keyboard. Keys go by their place, so they work in any layout. */

/** @import { Tap } from "../types.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const PILES = { KeyS: "stock", KeyD: "discard" };
let typing = false;

addEventListener("keydown", () => (typing = true), true);
addEventListener("pointerdown", () => (typing = false), true);

/**
 * @param {import("./stage.js").Stage} stage
 * @param {{ownZone: () => string | undefined, hint: () => void, cancel: () => void}} player
 * @param {AbortSignal} signal
 */
export function listenToKeys(stage, { ownZone, hint, cancel }, signal) {
  const touch = (/** @type {Tap} */ tap) => {
    const spot = stage.board.spots.find(tap);
    spot?.focus();
    spot?.click();
  };
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const { code, key } = event;
    const busy = document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement;
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    const [digit, zone] = [/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1], ownZone()];
    if (key in ARROWS) step(stage.element, ARROWS[key]);
    else if (event.repeat) return;
    else if (key === "?") stage.showRules();
    else if (digit && zone) touch({ zone, slot: Number(digit) });
    else if (code in PILES) touch({ zone: PILES[code], slot: null });
    else if (code === "KeyH") hint();
    else if (code === "KeyC") stage.showScores();
    else if (key === "Escape") cancel();
    else return;
    event.preventDefault();
  };
  addEventListener("keydown", pressed, { signal });
}

/**
 * When what had the focus is gone or has nothing to do, hand it to the first thing that has.
 * @param {HTMLElement} stage
 */
export function keepFocus(stage) {
  const held = document.activeElement;
  const idle = held === document.body || held?.matches("h1, .spot[aria-disabled=true]");
  if (!typing || !idle || document.querySelector("dialog[open]")) return;
  const wanted = [".cover button", ".spot.live", ".actions .button"];
  const next = wanted.map((selector) => stage.querySelector(selector)).find(Boolean);
  if (next instanceof HTMLElement) next.focus();
}

/**
 * Move the focus to the nearest card or button in a direction.
 * @param {HTMLElement} stage
 * @param {[number, number]} direction
 */
function step(stage, [dx, dy]) {
  const all = /** @type {HTMLElement[]} */ ([...stage.querySelectorAll(".spot, .actions .button")]);
  const held = all.find((element) => element === document.activeElement);
  if (!held) return (all.find((element) => element.tabIndex >= 0) ?? all[0])?.focus();
  const from = held.getBoundingClientRect();
  const distance = (/** @type {HTMLElement} */ element) => {
    const to = element.getBoundingClientRect();
    const [x, y] = [
      (to.left + to.right - from.left - from.right) / 2,
      (to.top + to.bottom - from.top - from.bottom) / 2,
    ];
    const ahead = x * dx + y * dy;
    return ahead > 4 ? ahead + 3 * Math.abs(x * dy + y * dx) : Infinity;
  };
  all
    .filter((element) => distance(element) < Infinity)
    .sort((a, b) => distance(a) - distance(b))[0]
    ?.focus();
}
