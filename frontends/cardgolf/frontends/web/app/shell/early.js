/**
 * What the home screen asks for, before the engine is ready: the replies as they last were on this
 * device or, on a new one, as the build found them.
 */

import { recall, remember } from "../../page/remembered.js";
import { BUILD, NAME } from "./places.js";

const KEY = `${NAME} replies`;
/** Those that differ from one device to another. */
const PERSONAL = ["profile", "games"];

/** @type {Map<string, Promise<Record<string, object>>>} */
const built = new Map();
/** The replies that have been given early, by their addresses. @type {Map<string, string>} */
const given = new Map();

/** @param {string} url */
function parse(url) {
  const [path, query] = url.slice("api/".length).split("?");
  const { lang, limit } = Object.fromEntries(new URLSearchParams(query));
  // Only the home screen asks for a few games. A longer list waits for the engine.
  return { lang, path: path === "games" && !Number(limit) ? "" : path };
}

/** @returns {Record<string, object>} */
function remembered() {
  try {
    return JSON.parse(recall(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {string} url Of a GET.
 * @returns {Promise<Response | undefined>}
 */
export async function earlyReply(url) {
  const { path, lang } = parse(url);
  const load = async () => (await fetch(new URL(`first-replies/${lang}.json`, BUILD))).json();
  if (!built.has(lang)) built.set(lang, load());
  const first = (await built.get(lang))?.[path];
  if (!first) return undefined;
  const text = JSON.stringify({ ...first, ...remembered()[path] });
  if (PERSONAL.includes(path)) given.set(url, text);
  return new Response(text);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {Response} response The engine's.
 */
export async function rememberReply(url, { method }, response) {
  const { path } = parse(url);
  if (!response.ok || !(path === "profile" || (path === "games" && method === "GET"))) return;
  const copy = response.clone();
  const reply = await copy.json().catch(() => null);
  if (reply) remember(KEY, JSON.stringify({ ...remembered(), [path]: reply }));
}

/**
 * For a store that has been replaced. If it gives no answers, the next start only has none early.
 * @param {(urls: string[]) => Promise<string[]>} answer
 */
export async function rememberAfresh(answer) {
  remember(KEY, null);
  const [profile, games] = await answer(["api/profile", "api/games?limit=1"]).catch(() => []);
  if (games) remember(KEY, `{"profile":${profile},"games":${games}}`);
}

/**
 * Whether the engine would have answered otherwise, in a way that the home screen shows.
 * @param {(url: string, init: RequestInit) => Promise<Response>} ask
 */
export async function wereStale(ask) {
  const shown = (/** @type {string} */ text) =>
    JSON.stringify({ ...JSON.parse(text), visitor: null, next_reward: null });
  const differs = async (/** @type {[string, string]} */ [url, text]) =>
    shown(text) !== shown(await (await ask(url, { method: "GET" })).text());
  return (await Promise.all([...given].map(differs))).includes(true);
}
