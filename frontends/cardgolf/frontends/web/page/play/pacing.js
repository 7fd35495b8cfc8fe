/** How long the screen waits before it shows the next thing. */

import { changesHands } from "../table/spots.js";
import { profile } from "../visitor.js";

/** @import { View } from "../types.js" */

/** The least time for which news is left to be read, in milliseconds. */
const READING = 1200;

export class Pacing {
  /** Whether this game has moves out of turn. A screen that lagged would lose every race. */
  racing = false;
  #readUntil = 0;

  /**
   * The pause before an event is shown: a bot is seen to think, and news is read.
   * @param {View} view
   */
  before({ last, players, waiting }) {
    const byBot = last.type === "played" && players[last.seat ?? -1]?.bot;
    const thinking = byBot && waiting.length < 2 && !this.racing && !document.hidden ? pace() : 0;
    return Math.max(thinking, this.readingLeft);
  }

  get readingLeft() {
    return document.hidden ? 0 : this.#readUntil - performance.now();
  }

  /**
   * A finished trick stays at any pace. So do points and cards received, unless the pace is instant.
   * @param {import("../table/scene.js").Scene} scene One that is being shown.
   * @param {number} still The milliseconds until its cards are still.
   */
  showing({ effects, awards, kind }, still) {
    const received = effects.some((e) => e.kind === "moved" && changesHands(e) && e.cards.every(Boolean));
    const news = effects.some((e) => e.kind === "won") || (pace() > 0 && (received || awards.length > 0));
    if (news && kind === "move") this.#readUntil = performance.now() + still + Math.max(READING, 2 * pace());
  }

  /** Whoever moves has seen enough. */
  moved() {
    this.#readUntil = 0;
  }
}

const pace = () => profile.paces[profile.pace] * 1000;
