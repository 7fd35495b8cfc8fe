/** How long the screen waits before it shows the next thing. */

import { isDrawn } from "../table/layout.js";
import { profile } from "../visitor.js";

/** @import { View } from "../types.js" */

/** The least time for which a finished trick is left lying, in milliseconds. */
const TRICK = 1200;

export class Pacing {
  /** Whether this game has moves out of turn. A screen that lagged would lose every race. */
  racing = false;
  #trickLies = false;
  #trickUntil = 0;

  /**
   * The pause before an event is shown: a bot is seen to think, and a trick to lie.
   * @param {View} view
   */
  before({ last, players, waiting }) {
    const byBot = last.type === "played" && players[last.seat ?? -1]?.bot;
    const thinking = byBot && waiting.length < 2 && !this.racing && !document.hidden ? pace() : 0;
    return Math.max(thinking, this.trickLeft);
  }

  get trickLeft() {
    return document.hidden ? 0 : this.#trickUntil - performance.now();
  }

  /**
   * A trick is finished when every player comes to have a card face up in a row of their own.
   * @param {import("../table/scene.js").Scene} scene One that is being shown.
   * @param {number} still The milliseconds until its cards are still.
   */
  showing({ view, zones, kind }, still) {
    const rows = zones.filter((z) => z.kind === "row" && !isDrawn(z) && z.cards.some(Boolean));
    const lies = view.players.every(({ out }, seat) => out || rows.some((z) => z.seat === seat));
    if (lies && !this.#trickLies && kind === "move")
      this.#trickUntil = performance.now() + still + Math.max(TRICK, 2 * pace());
    this.#trickLies = lies;
  }

  /** Whoever moves has seen enough. */
  moved() {
    this.#trickUntil = 0;
  }
}

const pace = () => profile.paces[profile.pace] * 1000;
