/** The page's end of the service worker, which keeps a whole build for use with no network. */

import { HOME, NAME } from "./places.js";

/**
 * Resolves when Python may start. Only the tab with the lock calls this, and only as it starts, so
 * that is the only moment at which a new build takes over.
 * @param {(fraction: number) => void} progress Of a first download.
 * @returns {Promise<boolean>} Whether the app is kept on this device.
 */
export async function install(progress) {
  try {
    const { serviceWorker } = navigator;
    const known = await serviceWorker.getRegistration(HOME);
    if (known?.active && known.scope === HOME.href) {
      if (known.waiting) await takeOver(known.waiting);
      known.update().catch(() => {});
      return true;
    }
    const news = new BroadcastChannel(NAME);
    news.onmessage = ({ data }) => progress(data);
    const made = await serviceWorker.register(new URL("service-worker.js", HOME));
    return await activated(made.installing ?? made.waiting ?? made.active).finally(() =>
      news.close(),
    );
  } catch {
    return false;
  }
}

/** A tab that has been waiting may belong to a build whose files have just been dropped. */
export function restartWithEachNewBuild() {
  try {
    const { serviceWorker } = navigator;
    let script = serviceWorker.controller;
    serviceWorker.oncontrollerchange = () => {
      if (script) location.reload();
      script = serviceWorker.controller;
    };
  } catch {
    // There is no service worker here, so there are no builds to change between.
  }
}

/** @param {ServiceWorker} waiting */
async function takeOver(waiting) {
  waiting.postMessage("take over");
  if (!(await activated(waiting))) return;
  location.reload();
  await new Promise(() => {});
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
