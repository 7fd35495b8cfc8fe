/** What goes on around a game on a server: its clock, reactions, and the host's choices. */

import { ask, sleep } from "../api.js";
import { button, closeSheet, leaveFor, toast } from "../controls.js";
import { h } from "../dom.js";
import { dropCredentials } from "../play/seating.js";
import { botFor, variantNamed } from "../visitor.js";
import { duration, t } from "../words.js";

/** @import { Session } from "../play/session.js" */
/** @import { RoomState } from "../types.js" */

const TICK = 250;
const HURRY = 10;
/** The server takes one reaction from a seat in three seconds. */
const BETWEEN_REACTIONS = 3500;

/** When the latest reaction was sent, or is to be. */
let lastReaction = -Infinity;

/**
 * Show the room's clock in the stage's heading, and tell what happens in the room.
 * @param {Session} session
 * @param {HTMLElement} stage
 */
export async function followRoom(session, stage) {
  const clock = h("b", { class: "clock", role: "timer" });
  stage.querySelector("header p")?.prepend(clock);
  session.roomChanged = (before) => session.room && tellNews(before, session.room, session);
  for (; session.room; await sleep(TICK, session.signal)) {
    if (session.room.cancelled) return leaveFor("#/", t("The host has cancelled this table."));
    showClock(clock, session.room, session, (performance.now() - session.roomTime) / 1000);
  }
}

/** @type {(before: RoomState, room: RoomState, session: Session) => void} */
function tellNews(before, { reactions, choices, misses }, session) {
  const label = (/** @type {number} */ seat) => session.latest.players[seat].label;
  const heard = before.reactions.at(-1)?.number ?? 0;
  const lines = [
    ...misses.map((count, seat) => {
      if (count <= before.misses[seat]) return "";
      return session.plays(seat) && !session.shared
        ? t("Your time ran out, so a bot made your turn.")
        : t("Time ran out for {name}, so a bot made the turn.", { name: label(seat) });
    }),
    ...reactions.map(({ number, seat, reaction }) =>
      number > heard ? `${label(seat)} · ${choices[reaction]}` : "",
    ),
  ].filter(Boolean);
  if (lines.length) toast(lines.join("\n"));
}

/** @type {(element: HTMLElement, room: RoomState, session: Session, elapsed: number) => void} */
function showClock(element, { clock, left, paused }, session, elapsed) {
  const own = left.filter((seconds, seat) => seconds !== null && session.plays(seat));
  const running = (own.length ? own : left).flatMap((seconds) => seconds ?? []);
  // It stands at the full time while the moves before are being shown.
  const seconds = Math.max(0, Math.min(Math.ceil(Math.min(...running) - elapsed), clock ?? 0));
  const runs = running.length > 0 && session.connected;
  const text = paused ? t("Paused") : runs ? duration(seconds) : "";
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("hurry", own.length > 0 && seconds <= HURRY);
}

/** While seats are open. @param {Session} session */
export function aboutTheTable({ room }) {
  const lines = [
    room?.host_gone
      ? t("The host has left, so this table is off the list.")
      : room?.listed && t("This table is listed: anyone may sit down."),
    room?.clock && t("{time} a move", { time: duration(room.clock) }),
  ].flatMap((line) => (line ? [h("p", {}, line)] : []));
  return lines.length > 0 && h("div", {}, lines);
}

/** While seats are open. @param {Session} session */
export function lobbyButtons(session) {
  const { game, latest, seats, room } = session;
  const leave = async () => {
    session.leaving = true;
    for (const seat of seats) await session.send("leave", seat);
    dropCredentials(game);
    location.replace("#/");
  };
  if (!room?.host)
    return [seats.length ? button(t("Leave the table"), leave) : room?.host_gone && button(t("Home"), "#/")];
  const open = latest.players.filter((player) => player.name === null).length;
  const body = { bot: botFor(variantNamed(latest.variant)) };
  const start = () => ask(`games/${game}/start`, { body });
  const cancel = async () => {
    await ask(`games/${game}/cancel`, { body: {} });
    location.replace("#/");
  };
  return [
    open > 1 && seats.length > 0 && button(t("Start now, with bots"), start),
    button(t("Cancel the table"), cancel),
  ];
}

/** For a player with company on another device. @param {Session} session */
export function reactionButtons(session) {
  const [seat] = session.seats;
  if (seat === undefined || !session.remote || !session.room) return null;
  const react = async (/** @type {string} */ reaction) => {
    closeSheet();
    lastReaction = Math.max(performance.now(), lastReaction + BETWEEN_REACTIONS);
    await sleep(lastReaction - performance.now(), session.signal);
    await session.send("reactions", seat, { reaction });
  };
  const choices = Object.entries(session.room.choices);
  return h(
    "div",
    { class: "reactions" },
    choices.map(([name, words]) => button(words, () => react(name))),
  );
}
