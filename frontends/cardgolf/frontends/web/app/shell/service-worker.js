/**
 * Answers from the builds that the page has downloaded. The page that it gives is that of the newest
 * whole one, so a start never depends on when the browser changes its service worker.
 */

/** The build fills this in. */
const SHELL = "SHELL";

const scope = /** @type {any} */ (self);
const HOME = new URL(".", location.href);
const NAME = `cardgolf-app ${HOME.pathname}`;

scope.onactivate = (/** @type {any} */ event) => event.waitUntil(scope.clients.claim());
scope.onfetch = (/** @type {any} */ event) => {
  // A browser may end this worker long before a download on a slow line is done.
  if (!event.request.headers.has("Cardgolf-Download")) event.respondWith(answer(event.request));
};

/** @param {Request} request */
async function answer(request) {
  const { pathname } = new URL(request.url);
  const isPage = [HOME.pathname, `${HOME.pathname}index.html`].includes(pathname);
  return isPage ? page(request) : ((await caches.match(request.url)) ?? fetch(request));
}

/** @param {Request} request */
async function page(request) {
  const kept = await caches.match(HOME, { cacheName: NAME });
  if (!kept) return fetch(request);
  const build = kept.headers.get("Cardgolf-Build");
  if (!build) return withUpdater(kept);
  // The host may no longer have the files that this page names.
  return (await isWhole(build)) ? kept : fetch(request).catch(() => kept);
}

/** The first release's page leaves its updates to this worker. @param {Response} kept */
async function withUpdater(kept) {
  const script = `<script type="module" src="${SHELL}/updater.js"></script>`;
  return new Response((await kept.text()).replace("</body>", `${script}</body>`), kept);
}

/** As in `builds.js`, which Firefox cannot import here. @param {string} build */
async function isWhole(build) {
  const cacheName = `${NAME}#${build}`;
  /** @type {string[] | undefined} */
  const wanted = await (await caches.match(`${build}/list`, { cacheName }))?.json();
  if (!wanted) return false;
  const held = new Set((await (await caches.open(cacheName)).keys()).map(({ url }) => url));
  return wanted.every((url) => held.has(url));
}
