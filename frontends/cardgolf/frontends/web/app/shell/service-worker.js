/**
 * Downloads a build, and answers from every build that is kept. The page that it gives is that of
 * the newest whole one, so a start never depends on when the browser changes its service worker.
 */

/** @typedef {[path: string, bytes: number, sha256: string]} Listed */
/** The build fills this in. @type {{name: string, page: string, files: Listed[]}} */
const BUILD = JSON.parse("BUILD");

const scope = /** @type {any} */ (self);
const HOME = new URL(".", location.href);
const NAME = `cardgolf-app ${HOME.pathname}`;
const CACHE = `${NAME} ${BUILD.name}`;
const TYPES = { js: "text/javascript", css: "text/css", svg: "image/svg+xml", png: "image/png" };

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(download());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));

async function download() {
  const [cache, news] = [await caches.open(CACHE), new BroadcastChannel(NAME)];
  const total = BUILD.files.reduce((sum, [, bytes]) => sum + bytes, 0);
  let done = 0;
  const arrived = (/** @type {number} */ bytes) => news.postMessage((done += bytes) / total);
  const keep = async (/** @type {Listed} */ [path, bytes, sha256]) => {
    // The runtime seldom changes, and a download that was cut short need not begin again.
    let content = await (await caches.match(path))?.arrayBuffer();
    if (content && (await hash(content)) === sha256) arrived(bytes);
    else content = await fetchCounting(path, arrived);
    if ((await hash(content)) !== sha256) throw new Error(`${path} is not this build's.`);
    const type = TYPES[/** @type {keyof TYPES} */ (path.split(".").at(-1))];
    await cache.put(path, new Response(content, { headers: type ? { "Content-Type": type } : {} }));
  };
  await Promise.all(BUILD.files.map(keep));
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open(NAME)).put(HOME, new Response(BUILD.page, { headers }));
  scope.skipWaiting();
}

/** @type {(path: string, arrived: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function fetchCounting(path, arrived) {
  const reader = (await fetch(path, { cache: "no-cache" })).body?.getReader();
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

/** @param {Request} request */
async function answer(request) {
  const { pathname } = new URL(request.url);
  const isPage = [HOME.pathname, `${HOME.pathname}index.html`].includes(pathname);
  const kept = isPage ? caches.match(HOME, { cacheName: NAME }) : caches.match(request.url);
  return (await kept) ?? fetch(request);
}
