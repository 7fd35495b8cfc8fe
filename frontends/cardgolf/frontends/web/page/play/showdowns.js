/** The showdowns that the people at this device have yet to see, whatever took them away. */

import { recall, remember } from "../remembered.js";

export class Showdowns {
  #key;
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#key = `showdowns:${session.game}`;
    this.#session = session;
    if (!session.latest.over) this.see(0);
  }

  /** The last round whose end was seen. A browser that is new to a game owes only the latest. */
  get #seen() {
    const { over, results, fork } = this.#session.latest;
    const inherited = (results.at(-1)?.version ?? 0) <= (fork?.version ?? 0);
    return Number(recall(this.#key) ?? results.length - (over || inherited ? 0 : 1));
  }

  /** A spectator is owed none. @param {number} round */
  isUnseen(round) {
    return this.#session.seats.length > 0 && round > this.#seen;
  }

  /** @param {number} round */
  see(round) {
    if (this.#session.seats.length) remember(this.#key, `${Math.max(round, this.#seen)}`);
  }

  /** The game's end has been seen, so nothing about it need be kept. */
  finish() {
    remember(this.#key, null);
  }
}
