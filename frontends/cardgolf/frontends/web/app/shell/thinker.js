/** Bots, hints and reviews have a Python of their own, so the table is answered while they think. */

import { Python } from "./python.js";

/** @typedef {{job: Uint8Array, urgent: boolean, seconds: number}} Thought */

const SET_ASIDE = "It was set aside.";

export class Thinker {
  #python = warmed();
  /** @type {(Thought & {answer: (outcome: [Uint8Array, string]) => void})[]} */
  #queue = [];
  /** @type {Thought | null} */
  #current = null;

  /**
   * @param {Thought} thought
   * @returns {Promise<[answer: Uint8Array, failure: string]>}
   */
  think(thought) {
    return new Promise((answer) => {
      this.#queue.push({ ...thought, answer });
      if (!this.#current) this.#work();
      else if (thought.urgent && !this.#current.urgent) this.#python.end(SET_ASIDE);
    });
  }

  /** A person in a game comes first: a piece of a review is stopped for them, and begun again. */
  async #work() {
    for (let next; (next = this.#queue.find(({ urgent }) => urgent) ?? this.#queue[0]); ) {
      const { job, seconds, answer } = (this.#current = next);
      const python = this.#python;
      let deadline;
      try {
        await python.started;
        deadline = setTimeout(() => python.end(`It took more than ${seconds} s.`), seconds * 1000);
        answer([await python.call("think", job), ""]);
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        python.end(message);
        this.#python = warmed();
        if (message === SET_ASIDE) continue;
        answer([new Uint8Array(), message]);
      } finally {
        clearTimeout(deadline);
      }
      this.#queue.splice(this.#queue.indexOf(next), 1);
    }
    this.#current = null;
  }
}

/** If it cannot start, the first job finds that out. */
function warmed() {
  const python = new Python();
  python.started.catch(() => {});
  return python;
}
