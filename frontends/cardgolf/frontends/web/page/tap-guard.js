/**
 * A tap counts only for what was on the screen when the finger came down, and a double tap only
 * for what was there at its first touch. A key counts as a finger. Every button, card and key acts
 * through a click, so this one listener guards them all, whatever the pace.
 */

/** @typedef {{key: string, x: number, y: number, time: number, controls: Set<Element>, hit: unknown}} Press */

const CONTROLS = "a, button, dialog, input, label, select, summary";
/** Presses within so many milliseconds and pixels of each other are one gesture. */
const [QUICK, NEAR] = [700, 40];
/** So near, a second touch is meant for what the first one hit, even if the table has shifted. */
const SAME_PLACE = 12;

/** The latest press, and before it the others of its gesture. @type {Press[]} */
let presses = [];
let held = false;

/**
 * Say that the controls in an element stay, but do something else from now on.
 * @param {Element} element
 * @param {Element[]} unchanged Those that go on doing the same.
 */
export function meaningChanged(element, unchanged = []) {
  for (const { controls } of presses)
    for (const control of controls) if (element.contains(control) && !unchanged.includes(control)) controls.delete(control);
}

/** Whether a finger or a key is down. */
export const isPressed = () => held;

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

function onScreen() {
  const sheet = document.querySelector("dialog[open]");
  return sheet ? [sheet, ...sheet.querySelectorAll(CONTROLS)] : document.querySelectorAll(CONTROLS);
}

/** @type {(event: UIEvent, reach: Iterable<Element>, key: string, x?: number, y?: number) => void} */
function pressed({ timeStamp: time, target }, reach, key, x = 0, y = 0) {
  const controls = new Set(reach);
  const earlier = presses.filter(
    (other) =>
      other.key === key && time - other.time < QUICK && Math.hypot(x - other.x, y - other.y) < NEAR,
  );
  [presses, held] = [[...earlier, { key, x, y, time, controls, hit: controlOf(target) ?? target }], true];
}

/** @param {UIEvent} event */
function released({ timeStamp }) {
  const last = presses.at(-1);
  if (last && held) last.time = timeStamp;
  held = false;
}

/** @param {MouseEvent} event */
function clicked(event) {
  const control = controlOf(event.target);
  const last = presses.at(-1);
  // A screen reader clicks with no press.
  if (!last || (!held && event.timeStamp - last.time > QUICK)) return;
  const shifted = presses.some(
    ({ key, x, y, hit }) => !key && hit !== last.hit && Math.hypot(x - last.x, y - last.y) < SAME_PLACE,
  );
  if (!shifted && (!control || presses.every(({ controls }) => controls.has(control)))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const { target, key, code, repeat } = event;
  // Enter and Space reach only the button that has the focus, wherever the focus goes next.
  const button = ["Enter", " "].includes(key) && target instanceof HTMLButtonElement && target;
  if (!repeat) pressed(event, button ? [button] : onScreen(), code);
  else if (button) event.preventDefault();
}

export function guardTaps() {
  addEventListener(
    "pointerdown",
    (event) => pressed(event, onScreen(), "", event.clientX, event.clientY),
    true,
  );
  addEventListener("keydown", keyed, true);
  addEventListener("keyup", released, true);
  addEventListener("pointerup", released, true);
  addEventListener("pointercancel", released, true);
  addEventListener("click", clicked, true);
}
