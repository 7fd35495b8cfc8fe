/** The app starts here. It shows the page at once, and puts the engine behind it when it can. */

import { backend } from "../../page/api.js";
import { button } from "../../page/controls.js";
import { fill, h } from "../../page/dom.js";
import { keepLogsIn } from "../../page/proof/seen-log.js";
import { syncProfile } from "../../page/visitor.js";
import { t } from "../../page/words.js";
import { earlyReply, rememberReply, wereStale } from "./early.js";
import { Engine } from "./engine.js";
import { install, updateNote } from "./install.js";
import { coverWith, hideProgress, showProgress, uncover } from "./notices.js";
import { restart, SNAPSHOT } from "./places.js";
import { restoreButton, saveButton, undoButtons } from "./saving.js";
import { Storage, Superseded } from "./storage.js";
import { becomeTheOnlyTab } from "./tabs.js";

/** What the browser has agreed to keep. Each is taken for granted until it is refused. */
const kept = { app: true, games: true, forGood: true };
const warning = h("p", { class: "note app-warning", role: "status" });
let ready = false;

const cannotRun = () => t("Cardgolf cannot run here");

/** @type {typeof backend.fetch} */
async function ask(url, init) {
  const response = await (await engine).fetch(url, init);
  rememberReply(url, init, response);
  // The next start must offer a new game, even if the home screen is not seen again before it.
  if (init.method === "POST" && /^api\/games(\/\w+\/(seats|fork))?\?/.test(url))
    ask("api/games?limit=1", { method: "GET" }).catch(() => {});
  return response;
}

backend.onDevice = true;
backend.fetch = async (url, init) =>
  (!ready && init.method === "GET" && (await earlyReply(url))) || ask(url, init);
backend.sections.home = () => h("div", { class: "app-notes" }, warn(), updateNote);
backend.sections.settings = () =>
  h(
    "div",
    { class: "stack" },
    h("h2", {}, t("Your data")),
    h("div", { class: "list" }, saveButton(engine), kept.games && restoreButton(engine)),
    undoButtons(engine),
    warn(),
  );

/** The engine. If it cannot start, the screen says why and this is never settled. @type {Promise<Engine>} */
const engine = new Promise((resolve) => start().then(resolve, stopped));
const page = import("../../page/app.js");

async function start() {
  await syncProfile(); // for the language
  const lack = whatIsLacking();
  if (lack) return /** @type {Promise<never>} */ (new Promise(() => coverWith(cannotRun(), lack)));
  await becomeTheOnlyTab((takeOver) =>
    coverWith(
      t("Cardgolf is open in another tab"),
      t("Only one tab can play at a time. This one goes on when the other is closed."),
      button(t("Play here"), takeOver, { look: "primary" }),
    ),
  );
  uncover();
  showProgress(t("Starting…"));
  kept.app = await install();
  const [storage, stored] = await openStorage();
  const refuse = () => Promise.reject(new Error("Nothing is being saved."));
  keepLogsIn(storage?.evidence ?? { load: refuse, append: refuse });
  const started = new Engine(storage, { unsaved, stopped });
  const prepared = await self.caches?.match(SNAPSHOT).catch(() => undefined);
  showProgress(prepared ? t("Starting…") : t("Preparing the first start, which can take a minute…"));
  await started.open(stored);
  ready = true;
  hideProgress();
  askToPersist();
  wereStale(ask).then(async (stale) => stale && (await page).refreshHome());
  return started;
}

function whatIsLacking() {
  if (!isSecureContext) return t("The app needs an address that starts with https://.");
  if (typeof WebAssembly === "undefined")
    return t("The app needs WebAssembly, which this browser lacks or has turned off.");
  if (!navigator.locks || typeof Worker === "undefined")
    return t("The app needs Web Workers and Web Locks, which this browser lacks.");
  return null;
}

/** @returns {Promise<[Storage | null, {image: Uint8Array, rows: string[]}]>} */
async function openStorage() {
  for (const storage = new Storage(); kept.games; ) {
    try {
      return [storage, await storage.open()];
    } catch (error) {
      kept.games = await new Promise((resolve) =>
        coverWith(
          t("Games cannot be saved"),
          whyUnsaved(error),
          button(t("Try again"), () => resolve(true), { look: "primary" }),
          button(t("Play without saving"), () => resolve(false)),
        ),
      );
      uncover();
    }
  }
  return [null, { image: new Uint8Array(), rows: [] }];
}

/** @param {unknown} error */
const whyUnsaved = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError"
    ? t("The storage is full. Free some space on this device, and try again.")
    : t("The browser refuses to store anything for this site. Look at its privacy settings.");

/** @param {unknown} error */
async function unsaved(error) {
  await new Promise((resolve) =>
    coverWith(
      t("Your last change is not saved yet"),
      whyUnsaved(error),
      button(t("Try again"), resolve, { look: "primary" }),
      saveButton(engine),
    ),
  );
  uncover();
}

/** @param {any} error */
function stopped(error) {
  if (error instanceof Superseded) return location.reload();
  console.error(error);
  return coverWith(
    ready ? t("Cardgolf has stopped") : cannotRun(),
    ready
      ? t("Every move that was shown is saved.")
      : t(
          "Its engine did not start. The download may have been cut short, or the browser may be too old or short of memory.",
        ),
    h("p", { class: "note" }, `${error?.message ?? error}`.trim().split("\n").at(-1)),
    button(t("Try again"), restart, { look: "primary" }),
  );
}

/** Firefox asks the person, who may never answer, so nothing waits for this. */
async function askToPersist() {
  warn();
  kept.forGood = Boolean(await navigator.storage?.persist?.().catch(() => false));
  warn();
}

function warn() {
  const sentences = [
    !kept.games && t("Nothing is being saved: your games end when this tab is closed."),
    kept.games &&
      !kept.forGood &&
      t(
        "The browser has not promised to keep your games. Add Cardgolf to the home screen, or save them to a file in the settings.",
      ),
    !kept.app && t("The app could not be kept on this device, so it needs the network to start."),
  ];
  return fill(warning, sentences.filter(Boolean).join(" "));
}
