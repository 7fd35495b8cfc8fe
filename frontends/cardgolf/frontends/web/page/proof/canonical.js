/** JSON that means the same to every reader: RFC 8785 going out, strict parsing coming in. */

/**
 * The one text of a value that is hashed. The RFC takes its numbers, its escapes and its order of
 * keys from JavaScript.
 * @param {unknown} value
 * @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value !== null && typeof value === "object") {
    const fields = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
    return `{${fields.map(([key, field]) => `${canonical(key)}:${canonical(field)}`).join(",")}}`;
  }
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError("not finite");
  if (typeof value === "string" && (value.includes("\0") || /\p{Surrogate}/u.test(value))) {
    throw new RangeError("text holds NUL or half a surrogate pair");
  }
  return JSON.stringify(value);
}

/**
 * Refuses a repeated key, of which two programs might each read a different one.
 * @param {string} text
 * @returns {unknown}
 */
export function parse(text) {
  const value = /** @type {unknown} */ (JSON.parse(text));
  if (colons(text) !== colons(canonical(value))) throw new SyntaxError("a key stands twice");
  return value;
}

/** @param {string} json */
const colons = (json) => json.replace(/"(?:[^"\\]|\\.)*"|[^":]+/g, "").length;
