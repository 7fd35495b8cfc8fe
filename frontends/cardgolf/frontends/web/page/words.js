/** The page's words. Each is an English template, which a catalogue may translate. */

/** @typedef {Record<string, string | Record<string, string>>} Catalogue */

/** Each language by its own name. */
export const LANGUAGES = { en: "English", fr: "Français", uk: "Українська" };

/** @type {Catalogue} */
let catalogue = {};
export let language = "en";

/**
 * @param {string} code
 * @param {Catalogue} translations
 */
export function setLanguage(code, translations) {
  [language, catalogue] = [code, translations];
  document.documentElement.lang = code;
}

/** The first of the browser's languages that the page has. */
export function browserLanguage() {
  const codes = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return codes.find((code) => code in LANGUAGES) ?? "en";
}

/**
 * With a `count`, the template may be "singular|plural".
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function t(template, values = {}) {
  const count = Math.abs(Number(values.count ?? 0));
  const found = catalogue[template] ?? template.split("|").at(count === 1 ? 0 : -1);
  const text =
    typeof found === "string"
      ? found
      : (found[new Intl.PluralRules(language).select(count)] ?? found.other);
  return text.replace(/\{(\w+)\}/g, (_, blank) => {
    const value = values[blank];
    return typeof value === "number" ? figure(value) : value;
  });
}

/**
 * @param {number} value
 * @param {boolean} signed Show a plus sign too.
 */
export function figure(value, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  const rounded = Math.round(value * 100) / 100 || 0;
  return rounded.toLocaleString(language, { signDisplay }).replace("-", "−");
}

/** A recent date, without its year. @param {string} time */
export const day = (time) =>
  new Date(time).toLocaleDateString(language, { day: "numeric", month: "short" });

/** A recent date, with the time of day. @param {string} time */
export const moment = (time) =>
  new Date(time).toLocaleString(language, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {string} text */
export const capital = (text) => text.charAt(0).toLocaleUpperCase(language) + text.slice(1);

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** In the largest unit that there are two of, rounded down. @param {number} seconds */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? [];
  if (!size || (seconds < 600 && seconds % size)) return t("{seconds} s", { seconds });
  return Math.floor(seconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "short" });
}
