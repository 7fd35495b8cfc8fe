/** Elements from values. Text is only ever set as text, so a name cannot become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function is a listener: `onclick`.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) element.removeAttribute(name);
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return element;
}

/**
 * Put an element at a place in its parent, in pixels.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {{x: number, y: number, w?: number, h?: number}} box
 */
export function put(element, { x, y, w, h }) {
  const pixels = (/** @type {number | undefined} */ n) =>
    n === undefined ? "" : `${Math.round(n)}px`;
  Object.assign(element.style, {
    left: pixels(x),
    top: pixels(y),
    width: pixels(w),
    height: pixels(h),
  });
  return element;
}
