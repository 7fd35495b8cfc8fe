/** Where this build's files are, and the names under which the browser keeps things for it. */

/** The folder that the app is served from. Two apps on one host share nothing. */
export const HOME = new URL(".", document.baseURI);
export const BUILD = new URL("../..", import.meta.url);
export const BUILD_NAME = BUILD.href.slice(HOME.href.length, -1);
export const PYODIDE = new URL(`${document.documentElement.dataset.pyodide}/`, HOME);
/** No host has this file. The first start makes it, and puts it in the cache. */
export const SNAPSHOT = new URL("snapshot", BUILD);

/** Of the database, the lock and the newest page's cache. It is the same in every build. */
export const NAME = `cardgolf-app ${HOME.pathname}`;
/** The service worker names a build's cache in the same way. @param {string} build */
export const cacheOf = (build) => `${NAME}#${build}`;
export const CACHE = cacheOf(BUILD_NAME);

/** Load the app afresh, at its home screen. */
export function restart() {
  history.replaceState(null, "", "#/");
  location.reload();
}
