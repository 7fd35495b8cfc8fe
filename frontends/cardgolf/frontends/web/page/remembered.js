/** Small things that this browser remembers: in `localStorage`, or failing that until a reload. */

/** @type {Map<string, string | null>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.has(key) ? (unstored.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value Null forgets it.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
