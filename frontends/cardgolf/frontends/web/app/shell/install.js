/** The page's end of the service worker, which keeps a whole build for use with no network. */

import { BUILD, CACHE, HOME, NAME } from "./places.js";

/**
 * Resolves when Python may start. Only the tab with the lock calls this, and only as it starts, so
 * no game is ever running on a build whose files are dropped.
 * @param {(fraction: number) => void} progress Of a first download.
 * @returns {Promise<boolean>} Whether the app is kept on this device.
 */
export async function install(progress) {
  try {
    const known = await navigator.serviceWorker.getRegistration(HOME);
    const registration = known?.active && known.scope === HOME.href ? known : await first(progress);
    if (!registration) return false;
    await changeOver(registration);
    registration.update().catch(() => {});
    return true;
  } catch {
    return false;
  }
}

/** @param {(fraction: number) => void} progress */
async function first(progress) {
  const news = new BroadcastChannel(NAME);
  news.onmessage = ({ data }) => progress(data);
  try {
    const made = await navigator.serviceWorker.register(new URL("service-worker.js", HOME));
    return (await activated(made.installing ?? made.waiting ?? made.active)) && made;
  } finally {
    news.close();
  }
}

/**
 * Drop the other builds if this is the newest. If it is not, as in a tab that has waited, reload.
 * @param {ServiceWorkerRegistration} registration
 */
async function changeOver(registration) {
  const newest = await (await caches.match(HOME, { cacheName: NAME }))?.text();
  const others = (await caches.keys()).filter((n) => n.startsWith(`${NAME} `) && n !== CACHE);
  if (newest?.includes(BUILD.href.slice(HOME.href.length))) {
    if (!registration.installing) await Promise.all(others.map((name) => caches.delete(name)));
  } else if (newest && navigator.serviceWorker.controller) {
    await new Promise(() => location.reload());
  }
}

/** @type {(worker: ServiceWorker | null) => Promise<boolean>} */
function activated(worker) {
  return new Promise((resolve) => {
    const look = () => {
      if (!worker || worker.state === "redundant") resolve(false);
      else if (worker.state === "activated") resolve(true);
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}
