/** The page starts here, and shows the screen that the address's fragment names. */

import { Refusal } from "./api.js";
import { closeSheet, wasLeft } from "./controls.js";
import { fill, set } from "./dom.js";
import { gameScreen } from "./play/game.js";
import { backsScreen } from "./screens/backs.js";
import { devicesScreen, profileLinkScreen } from "./screens/devices.js";
import { gamesScreen } from "./screens/games.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen, seatScreen } from "./screens/join.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { brokenScreen, missingScreen, refusedScreen } from "./screens/notices.js";
import { practiceScreen } from "./screens/practice.js";
import { proofScreen } from "./screens/proof.js";
import { replayScreen } from "./screens/replay.js";
import { reviewScreen } from "./screens/review.js";
import { sentScreen, takeDrops } from "./screens/sent.js";
import { settingsScreen } from "./screens/settings.js";
import { setupScreen } from "./screens/setup.js";
import { showdownScreen } from "./screens/showdown.js";
import { statisticsScreen } from "./screens/statistics.js";
import { guardTaps, isPressed } from "./tap-guard.js";
import { syncProfile } from "./visitor.js";

/**
 * @callback Screen
 * @param {AbortSignal} signal Aborted when the screen is left.
 * @param {...string} parts The rest of the fragment.
 * @returns {HTMLElement | string | Promise<HTMLElement | string>} What to show, or a route to go to.
 */

const SCREENS = new Map(
  /** @type {[string, Screen][]} */ ([
    ["", homeScreen],
    ["new", setupScreen],
    ["game", gameScreen],
    ["join", joinScreen],
    ["seat", seatScreen],
    ["games", gamesScreen],
    ["statistics", statisticsScreen],
    ["showdown", showdownScreen],
    ["replay", replayScreen],
    ["sent", sentScreen],
    ["review", reviewScreen],
    ["practice", practiceScreen],
    ["proof", proofScreen],
    ["backs", backsScreen],
    ["settings", settingsScreen],
    ["devices", devicesScreen],
    ["profile", profileLinkScreen],
    ["leaderboard", leaderboardScreen],
  ]),
);

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  // The old screen stays until the new one is ready, and a second tap on it must not act again.
  for (const left of document.body.querySelectorAll("button, form")) set(left, { inert: true });
  const [name = "", ...parts] = location.hash.split("/").slice(1).map(encodeURIComponent);
  let screen;
  try {
    await syncProfile();
    screen = await (SCREENS.get(name) ?? missingScreen)(signal, ...parts);
  } catch (error) {
    if (wasLeft(error)) return;
    screen = error instanceof Refusal ? refusedScreen(error, route) : brokenScreen(error);
  }
  if (signal.aborted) return;
  show(screen);
}

/**
 * Bring the home screen up to date, though nobody has asked. So it gives way to the person: the old
 * screen takes taps until the new one is ready, and it stays while it is in use.
 */
export async function refreshHome() {
  const { signal } = visit;
  while (!signal.aborted && !location.hash.slice(2)) {
    if (isPressed() || document.querySelector("dialog[open]")) {
      await new Promise((resolve) => setTimeout(resolve, 200));
      continue;
    }
    const attempt = new AbortController();
    for (const type of ["pointerdown", "keydown", "click", "hashchange"])
      addEventListener(type, () => attempt.abort(), { capture: true, once: true });
    try {
      await syncProfile();
      return show(await homeScreen(attempt.signal));
    } catch (error) {
      if (!wasLeft(error)) throw error;
    }
  }
}

/** @param {HTMLElement | string} screen */
function show(screen) {
  if (typeof screen === "string") return location.replace(screen);
  closeSheet();
  fill(document.body, screen, document.querySelector(".toast.lasting"));
  scrollTo(0, 0);
  const heading = screen.querySelector("h1");
  if (heading) set(heading, { tabindex: -1 }).focus({ preventScroll: true });
  document.title = [...new Set([heading?.textContent, "Cardgolf"])].filter(Boolean).join(" · ");
}

guardTaps();
takeDrops();
addEventListener("hashchange", route);
route();
