/** The visitor's profile and the installed games, and what the settings do to the page. */

import { ask } from "./api.js";
import { backImage, trimImage } from "./art/backs.js";
import { browserLanguage, capital, language, setLanguage, t } from "./words.js";

/** @import { Profile, Value, Variant } from "./types.js" */

export let profile = /** @type {Profile} */ ({});
/** @type {Variant[]} */
export let variants = [];

/** @type {Promise<unknown>} */
let lastSync = Promise.resolve();

/**
 * Fetch the profile or, with a body, change it. Calls take turns, so the next screen never shows
 * a profile from before a change.
 * @param {string} path
 * @param {object} [body]
 */
export function syncProfile(path = "profile", body = undefined) {
  const sync = lastSync.then(() => ask(path, { body })).then(adopt);
  lastSync = sync.catch(() => {});
  return sync;
}

/** @param {Profile} fetched */
async function adopt(fetched) {
  profile = fetched;
  const root = document.documentElement;
  root.dataset.theme = profile.theme;
  root.style.setProperty("--back", backImage(profile.back));
  root.style.setProperty("--trim", trimImage());
  const wanted = profile.language === "auto" ? browserLanguage() : profile.language;
  if (wanted !== language || !variants.length) await loadWords(wanted);
  if (profile.name === "Player") profile.name = t("Player");
}

/** @param {string} wanted */
async function loadWords(wanted) {
  const query = { lang: wanted };
  const [{ catalogue }, installed] = await Promise.all([
    ask("catalogue", { query }),
    ask("variants", { query }),
  ]);
  setLanguage(wanted, catalogue);
  variants = installed.variants;
}

/**
 * @param {string} key
 * @param {Value} value
 */
export const choose = (key, value) => syncProfile("profile", { key, value });

/** @param {string} name */
export const variantNamed = (name) => variants.find((variant) => variant.name === name);
export const preferredVariant = () => variantNamed(profile.game) ?? variants[0];

/** The preferred bot, if it plays this game. @param {Variant | undefined} variant */
export const botFor = (variant) =>
  !variant || variant.bots.includes(profile.bot) ? profile.bot : variant.bots[0];

/** @param {string} bot */
export function botLabel(bot) {
  const known = {
    easy: t("Easy"),
    medium: t("Medium"),
    expert: t("Expert"),
    search: t("Search"),
    random: t("Random"),
    thumb: t("Thumb"),
    naive: t("Naive"),
  };
  return t("{name} bot", { name: known[/** @type {keyof known} */ (bot)] ?? capital(bot) });
}

/** What to call a seat's player outside a view. @param {string | null} name */
export const playerLabel = (name) =>
  name?.startsWith("bot:") ? botLabel(name.slice(4)) : (name ?? t("Open seat"));

/** How long a card takes to move, in milliseconds. */
export function tempo() {
  const still = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const seconds = profile.paces[profile.pace];
  return still || !seconds ? 0 : 240 + 240 * seconds;
}
