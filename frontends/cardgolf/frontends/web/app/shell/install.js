/** Keeping the app on the device for use with no network, and keeping it up to date. */

import { fill, h } from "../../page/dom.js";
import { t } from "../../page/words.js";
import { download, dropOlderBuilds, Incomplete, keptBuild, newestBuild } from "./builds.js";
import { showProgress } from "./notices.js";
import { BUILD_NAME, HOME } from "./places.js";

/** How an update is going, for a screen to show. */
export const updateNote = h("p", { class: "note app-update", role: "status" });

/**
 * Resolves when Python may start, and rejects if the host's build did not arrive whole. Only the tab
 * with the lock calls this, and only as it starts, so no game runs on a build that is dropped.
 * @returns {Promise<boolean>} Whether the app is kept on this device.
 */
export async function install() {
  try {
    await register();
    const { controller } = navigator.serviceWorker;
    let kept = await keptBuild();
    const isFirst = kept !== BUILD_NAME && !(kept && controller);
    if (isFirst) kept = await downloadFirst();
    // A tab that has waited for the lock may be older than the build that is kept.
    if (kept !== BUILD_NAME) return await (controller && kept ? reload() : false);
    await dropOlderBuilds();
    if (!isFirst) update();
    return true;
  } catch (error) {
    if (error instanceof Incomplete) throw error;
    return false;
  }
}

/** @returns {Promise<never>} */
const reload = () => new Promise(() => location.reload());

/** At the first visit, and again if the browser has dropped any of the files. */
async function downloadFirst() {
  const progress = (/** @type {number} */ fraction) =>
    showProgress(t("Downloading the app, once…"), fraction);
  await download(await newestBuild(), progress);
  return keptBuild();
}

async function update() {
  const build = await newestBuild().catch(() => null);
  if (!build || build.name === BUILD_NAME) return;
  const bar = h("progress", { "aria-label": t("Downloading an update…") });
  fill(updateNote, t("Downloading an update…"), bar);
  const outcome = await download(build, (fraction) => (bar.value = fraction)).then(
    () => t("An update is ready, and will be used from the next start."),
    () => t("The update is not complete. Its download goes on at the next start."),
  );
  fill(updateNote, outcome);
}

async function register() {
  const known = await navigator.serviceWorker.getRegistration(HOME);
  if (known?.active && known.scope === HOME.href) return;
  const made = await navigator.serviceWorker.register(new URL("service-worker.js", HOME));
  const worker = made.installing ?? made.waiting ?? made.active;
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("The service worker failed.");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}
