/** Each build has a cache of its own. Its page is kept last, and only that puts it to use. */

import { CACHE, cacheOf, HOME, NAME } from "./places.js";

/** @typedef {[path: string, bytes: number, sha256: string]} Listed */
/** @typedef {{name: string, page: string, files: Listed[]}} Build As `build.json` has it. */

const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", png: "image/png" };
/** Larger files come one at a time, so that a broken line loses only part of one. */
const SMALL = 100_000;

/** A file did not arrive as it was built. */
export class Incomplete extends Error {}

/** Where a build's cache has the addresses of its files. @param {string} build */
const listOf = (build) => new URL(`${build}/list`, HOME);

/** The service worker leaves these requests alone. @param {string} path */
const fromHost = (path) =>
  fetch(new URL(path, HOME), { cache: "no-cache", headers: { "Cardgolf-Download": "1" } });

/** The one that the host has now. @returns {Promise<Build>} */
export const newestBuild = async () => (await fromHost("build.json")).json();

/** The name of the build that the next start will use, unless the browser has dropped any of it. */
export async function keptBuild() {
  const build = (await caches.match(HOME, { cacheName: NAME }))?.headers.get("Cardgolf-Build");
  return build && (await isWhole(build)) ? build : null;
}

/** @param {string} build */
async function isWhole(build) {
  const cacheName = cacheOf(build);
  /** @type {string[] | undefined} */
  const wanted = await (await caches.match(listOf(build), { cacheName }))?.json();
  if (!wanted) return false;
  const held = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return wanted.every((url) => held.has(url));
}

/**
 * Fetch what the caches lack of a build, and make it the one for the next start.
 * @param {Build} build
 * @param {(fraction: number) => void} progress It is called no more once this has settled.
 */
export async function download({ name, page, files }, progress) {
  const cache = await caches.open(cacheOf(name));
  const total = files.reduce((sum, [, bytes]) => sum + bytes, 0);
  let done = 0;
  const arrived = (/** @type {number} */ bytes) => progress((done += bytes) / total);
  const keep = (/** @type {Listed} */ file) => keepIn(cache, file, arrived);

  const small = files.filter(([, bytes]) => bytes <= SMALL).map(keep);
  await Promise.allSettled(small);
  await Promise.all(small);
  for (const file of files) if (file[1] > SMALL) await keep(file);

  const urls = files.map(([path]) => new URL(path, HOME));
  await cache.put(listOf(name), new Response(JSON.stringify(urls)));
  if (!(await isWhole(name))) throw new Error("The browser dropped the cache meanwhile.");
  const headers = { "Content-Type": "text/html; charset=utf-8", "Cardgolf-Build": name };
  await (await caches.open(NAME)).put(HOME, new Response(page, { headers }));
}

/** Caches are listed oldest first. One that is newer than this build's is an unfinished update. */
export async function dropOlderBuilds() {
  const names = await caches.keys();
  for (const name of names.slice(0, Math.max(names.indexOf(CACHE), 0))) {
    // The first release put a space before a build's name.
    if (name.startsWith(cacheOf("")) || name.startsWith(`${NAME} `)) await caches.delete(name);
  }
}

/** @type {(cache: Cache, file: Listed, arrived: (bytes: number) => void) => Promise<void>} */
async function keepIn(cache, [path, bytes, sha256], arrived) {
  const url = new URL(path, HOME);
  // The runtime seldom changes, and a download that was cut short need not begin again.
  let content = await (await caches.match(url))?.arrayBuffer();
  if (content && (await hash(content)) === sha256) arrived(bytes);
  else {
    content = await fetchCounting(path, arrived).catch(() => undefined);
    if (!content || (await hash(content)) !== sha256) throw new Incomplete(path);
  }
  const type = TYPES[/** @type {keyof TYPES} */ (path.split(".").at(-1))];
  await cache.put(url, new Response(content, { headers: type ? { "Content-Type": type } : {} }));
}

/** @type {(path: string, arrived: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function fetchCounting(path, arrived) {
  const reader = (await fromHost(path)).body?.getReader();
  const chunks = [];
  for (let next; (next = await reader?.read()) && !next.done; ) {
    chunks.push(next.value);
    arrived(next.value.length);
  }
  return new Blob(chunks).arrayBuffer();
}

/** @param {ArrayBuffer} content */
async function hash(content) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
