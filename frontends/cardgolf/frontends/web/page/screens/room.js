/** What goes on around a game on a server: its clock, reactions, and the host's choices. */

import { ask, sleep } from "../api.js";
import { attempt, button, closeSheet, toast } from "../controls.js";
import { fill, h } from "../dom.js";
import { botFor, variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { unlessTransient } from "./tables.js";

/** @import { Session } from "../play/session.js" */
/** @import { RoomState } from "../types.js" */

const POLL = 2000;
const TICK = 250;
const HURRY = 10;
/** The server takes one reaction from a seat in three seconds. */
const BETWEEN_REACTIONS = 3500;

let lastReaction = -Infinity;
/** Kept from the last look at a room, so that the menu does not move once it is open. */
let choices = /** @type {RoomState["choices"]} */ ({});

/** @type {(session: Session) => Promise<RoomState | null>} */
const roomOf = ({ game, signal }) => ask(`games/${game}/room`, { signal }).catch(unlessTransient);

/**
 * Keep the clock in the stage's heading, and show reactions as they come.
 * @param {Session} session
 * @param {HTMLElement} stage
 */
export async function followRoom(session, stage) {
  const clock = h("b", { class: "clock", role: "timer" });
  stage.querySelector("header p")?.prepend(clock);
  for (let heard = Infinity; ; ) {
    const { version } = session.latest;
    const [room, asked] = [await roomOf(session), performance.now()];
    if (room?.cancelled) {
      location.replace("#/");
      return void setTimeout(toast, 500, t("The host has cancelled this table."));
    }
    choices = room?.choices ?? choices;
    if (room && !room.clock && !session.remote) return;
    for (const { number, seat, reaction } of room?.reactions ?? [])
      if (number > heard) toast(`${session.latest.players[seat].label} · ${choices[reaction]}`);
    if (room) heard = room.reactions.at(-1)?.number ?? (heard === Infinity ? 0 : heard);
    const stale = () => room?.clock && session.latest.version !== version;
    // A hidden tab asks only while it keeps a table listed.
    const resting = () => document.hidden && !room?.listed;
    do {
      if (room) showClock(clock, room, session, (performance.now() - asked) / 1000);
      await sleep(TICK, session.signal);
    } while (resting() || (performance.now() - asked < POLL && !stale()));
  }
}

/** @type {(clock: HTMLElement, room: RoomState, session: Session, elapsed: number) => void} */
function showClock(clock, { left, paused }, session, elapsed) {
  const own = left.filter((seconds, seat) => seconds !== null && session.plays(seat));
  const running = (own.length ? own : left).flatMap((seconds) => seconds ?? []);
  const seconds = Math.max(0, Math.ceil(Math.min(...running) - elapsed));
  const text = paused ? t("Paused") : running.length ? t("{seconds} s", { seconds }) : "";
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("hurry", own.length > 0 && seconds <= HURRY);
}

/** While seats are open. @param {Session} session */
export function hostButtons(session) {
  const { game, latest, seats } = session;
  const open = latest.players.filter((player) => player.name === null).length;
  const body = { bot: botFor(variantNamed(latest.variant)) };
  const start = () => ask(`games/${game}/start`, { body });
  const cancel = async () => {
    await ask(`games/${game}/cancel`, { body: {} });
    location.replace("#/");
  };
  const group = h("div", { class: "stack" });
  attempt(async () => {
    const room = await roomOf(session);
    fill(
      group,
      room?.listed && h("p", {}, t("This table is listed: anyone may sit down.")),
      room?.host && open > 1 && seats.length > 0 && button(t("Start now, with bots"), start),
      room?.host && button(t("Cancel the table"), cancel),
    );
  });
  return group;
}

/** For a player with company on another device. @param {Session} session */
export function reactionButtons(session) {
  const [seat] = session.seats;
  if (seat === undefined || !session.remote) return null;
  const react = async (/** @type {string} */ reaction) => {
    closeSheet();
    await sleep(lastReaction + BETWEEN_REACTIONS - performance.now(), session.signal);
    lastReaction = performance.now();
    await session.send("reactions", seat, { reaction });
  };
  const buttons = Object.entries(choices).map(([name, words]) => button(words, () => react(name)));
  return h("div", { class: "reactions" }, buttons);
}
