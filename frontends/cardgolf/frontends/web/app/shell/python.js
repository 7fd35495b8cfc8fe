/** The page's end of a worker that runs Python. */

import { BUILD, CACHE, PYODIDE, SNAPSHOT } from "./places.js";

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #count = 0;
  /** @type {Error | undefined} */
  #ended;

  constructor() {
    this.#worker.onmessage = ({ data: [id, result, failure] }) => {
      const call = this.#calls.get(id);
      this.#calls.delete(id);
      if (failure) call?.reject(new Error(failure));
      else call?.resolve(result);
    };
    this.#worker.onerror = (event) => this.end(event.message ?? "The worker did not load.");
    const places = [PYODIDE.href, BUILD.href, CACHE, SNAPSHOT.href];
    this.started = this.call("start", ...places, navigator.maxTouchPoints);
  }

  /**
   * Calls are answered in the order that they are made.
   * @param {string} name
   * @param {unknown[]} values
   * @returns {Promise<any>}
   */
  call(name, ...values) {
    if (this.#ended) return Promise.reject(this.#ended);
    const id = this.#count++;
    this.#worker.postMessage([id, name, values]);
    return new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject }));
  }

  /** Stop it, whatever it is doing. @param {string} reason What its calls fail with. */
  end(reason) {
    this.#worker.terminate();
    this.#ended = new Error(reason);
    for (const { reject } of this.#calls.values()) reject(this.#ended);
    this.#calls.clear();
  }
}
