/** What hides the table while a shared device changes hands. */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { fan } from "../table/card.js";
import { keepFocus } from "../table/keys.js";
import { t } from "../words.js";
import { isAside } from "./session.js";

/** @import { View } from "../types.js" */

/**
 * It stays up until its player lifts it, or the game stops waiting for them.
 * @param {View} event
 * @param {number} seat
 * @param {import("./session.js").Session} session
 * @param {import("../table/stage.js").Stage} stage
 * @returns {Promise<View | null>} The latest event once it is lifted; else null.
 */
export async function curtain(event, seat, session, stage) {
  const lifted = new Promise((resolve) =>
    stage.cover(
      fan([null, null, null]),
      h("h2", { role: "alert" }, t("{name} plays next", { name: event.players[seat].label })),
      h("p", {}, t("Pass the device. Nobody else should look.")),
      button(t("Show my cards"), () => resolve(null), { look: "primary large" }),
    ),
  );
  keepFocus(stage.element);
  for (;;) {
    const coming = await Promise.race([lifted, session.upcoming()]);
    if (!coming) return event;
    if (!isAside(event, coming, seat)) return null;
    event = await session.next();
  }
}
