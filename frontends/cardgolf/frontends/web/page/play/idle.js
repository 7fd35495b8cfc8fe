/** What the dock offers when nobody at this device is to move. */

import { button } from "../controls.js";
import { h, set } from "../dom.js";
import { duration, t } from "../words.js";
import { showFinale } from "./finale.js";
import { takeBack } from "./menu.js";
import { rematch } from "./seating.js";

/** @import { Child } from "../dom.js" */

/** The dock is drawn at every event, and these must outlast it. @type {(key: string, element: HTMLElement) => HTMLElement} */
const keyed = (key, element) => set(element, { "data-key": key });

/**
 * @param {import("../types.js").View} view
 * @param {import("./session.js").Session} session
 * @returns {[prompt: string, ...actions: Child[]]}
 */
export function idleDock(view, session) {
  const { access, seats } = session;
  const note = (/** @type {string} */ text) => keyed("note", h("p", { class: "note" }, text));
  if (view.over) {
    const again = () => rematch(view.game, access);
    return [
      view.prompt,
      keyed("result", button(t("See the result"), () => showFinale(session), { look: "primary" })),
      access.rematch && keyed("rematch", button(t("Join the rematch"), again, { look: "hinted" })),
    ];
  }
  const prompt = view.notice ?? (session.awaited(view).length ? "" : view.prompt);
  if (!seats.length) return [prompt, note(t("You are watching."))];
  const [lent] = session.lent;
  if (lent !== undefined) {
    const name = access.names[lent] ?? "";
    const text = session.shared
      ? t("A bot is playing for {name}.", { name })
      : t("A bot is playing for you.");
    return [text, keyed(`seat ${lent}`, takeBack(session, lent, session.shared ? "" : "primary"))];
  }
  const others = view.waiting.filter((seat) => !seats.includes(seat));
  const standIn = () => session.send("stand-in", seats[0]);
  if (others.length && session.overdue)
    return [prompt, keyed("stand-in", button(t("Let a bot stand in"), standIn, { symbol: "bot" }))];
  if (session.room?.clock || others.every((seat) => view.players[seat].bot)) return [prompt];
  return [
    prompt,
    note(
      t("After {time} without a move, a bot may stand in.", { time: duration(access.patience) }),
    ),
  ];
}
