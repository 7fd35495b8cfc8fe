/** The page's requests, answered by `device.py`. Nothing is passed on before it is stored. */

import { seenLines } from "../../page/proof/seen-log.js";
import { Python } from "./python.js";
import { Superseded } from "./storage.js";
import { Thinker } from "./thinker.js";

/** @typedef {[request: number, status: number, text: string, last: boolean]} Reply */
/** @typedef {[position: number, rows: string, replies: Reply[], thoughts: [number, Uint8Array, boolean, number][], timers: [number, number][]]} Outbox */
/**
 * @typedef {object} Troubles
 * @property {(error: unknown) => Promise<unknown>} unsaved Resolves when it is time to try again.
 * @property {(error: unknown) => void} stopped
 */

/** With more appends than this since the last image, a start makes a new one. */
const MOST_APPENDS = 500;
const PING = 15_000;

export class Engine {
  #python = new Python();
  #thinker = /** @type {Thinker | undefined} */ (undefined);
  /** @type {Map<number, (reply: Reply) => void>} */
  #callers = new Map();
  #count = 0;
  #halted = false;
  /** Outboxes and other writes take turns. @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /**
   * @param {import("./storage.js").Storage | null} storage With none, nothing is kept.
   * @param {Troubles} troubles
   */
  constructor(storage, troubles) {
    this.storage = storage;
    this.troubles = troubles;
  }

  /** @param {{image: Uint8Array, rows: string[]}} stored */
  async open({ image, rows }) {
    await this.#python.started;
    await this.#python.call("open", image, rows);
    this.#thinker = new Thinker();
    if (rows.length > MOST_APPENDS) this.#compact();
  }

  /** If there is no room for the image, the rows simply stay. */
  #compact() {
    /** @type {Promise<[Uint8Array, number]>} */
    const made = this.#python.call("image");
    this.#inTurn(async () => this.storage?.replace(...(await made))).catch(() => {});
  }

  /**
   * As the browser's `fetch`, for an address that starts with `api/`.
   * @param {string} url
   * @param {RequestInit} init
   * @returns {Promise<Response>}
   */
  fetch(url, { method = "GET", headers, body, signal }) {
    const id = this.#count++;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      /** @type {ReadableStreamDefaultController} */
      let pipe;
      const stream = new ReadableStream({ start: (controller) => void (pipe = controller) });
      const write = (/** @type {string} */ text) => pipe.enqueue(new TextEncoder().encode(text));
      let ping = 0;
      const finish = () => {
        clearInterval(ping);
        this.#callers.delete(id);
        signal?.removeEventListener("abort", hangUp);
      };
      const hangUp = () => {
        finish();
        reject(signal?.reason);
        pipe.error(signal?.reason);
        this.#send("hang_up", id);
      };
      signal?.addEventListener("abort", hangUp);
      this.#callers.set(id, ([, status, text, last]) => {
        // Only the first piece makes the response. A stream that is silent counts as broken.
        if (!ping) resolve(new Response(status === 204 ? null : stream, { status }));
        ping ||= setInterval(() => write(": ping\n\n"), PING);
        write(text);
        if (!last) return;
        finish();
        pipe.close();
      });
      const named = Object.fromEntries(new Headers(headers));
      this.#send("request", id, method, url.slice("api".length), named, body ?? "");
    });
  }

  /**
   * Everything as one SQLite file, with whatever the browser has had no room for.
   * @returns {Promise<{file: Uint8Array, games: number}>}
   */
  async saved() {
    const [image] = await this.#python.call("image");
    /** @type {string[]} */
    const games = await this.#python.call("gamesIn", image);
    const evidence = await Promise.all(games.map(async (game) => [game, await seenLines(game)]));
    return { file: await this.#python.call("attachEvidence", image, evidence), games: games.length };
  }

  /**
   * @param {Uint8Array} file
   * @returns {Promise<[image: Uint8Array, games: number] | undefined>} Unless the file is unfit.
   */
  checked(file) {
    return this.#python.call("checked", file);
  }

  /**
   * Put a file in the place of all that is stored. The app must then start again.
   * @param {Uint8Array} file
   * @param {Uint8Array} image What `checked` made of it.
   * @param {import("./storage.js").Copy} [source] Where the file came from, if it is a kept copy.
   * @returns {Promise<import("./storage.js").Evidence>} What is now stored with it.
   */
  restore(file, image, source) {
    return this.#inTurn(async () => {
      const replaced = await this.saved();
      const evidence = await this.#python.call("evidenceAfterRestore", file, replaced.file);
      await this.storage?.restore({ image, evidence }, replaced, source);
      this.#halted = true;
      return evidence;
    });
  }

  /**
   * After a restore, what the next start will answer to some GETs.
   * @type {(image: Uint8Array, urls: string[]) => Promise<string[]>}
   */
  async preview(image, urls) {
    await this.#python.call("open", image, []);
    /** @type {Outbox[]} */
    const outboxes = await Promise.all(
      urls.map((url) => this.#python.call("request", 0, "GET", url.slice("api".length), {}, "")),
    );
    return outboxes.map(([, , [[, , text]]]) => text);
  }

  /** @type {(name: string, ...values: unknown[]) => void} */
  #send(name, ...values) {
    const outbox = this.#python.call(name, ...values);
    outbox.catch(() => {});
    this.#inTurn(async () => this.#halted || this.#deliver(await outbox)).catch((error) => {
      this.#halted = true;
      this.troubles.stopped(error);
    });
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** @param {Outbox} outbox */
  async #deliver([position, rows, replies, thoughts, timers]) {
    // A bot may think while the move before its own is being stored.
    for (const [id, job, urgent, seconds] of thoughts)
      this.#thinker?.think({ job, urgent, seconds }).then((is) => this.#send("thought", id, ...is));
    for (const [id, seconds] of timers) setTimeout(() => this.#send("wake", id), seconds * 1000);
    if (rows) await this.#store(rows, position);
    for (const reply of replies) this.#callers.get(reply[0])?.(reply);
  }

  /** @type {(rows: string, position: number) => Promise<void>} */
  async #store(rows, position) {
    for (;;) {
      try {
        return await this.storage?.append(rows, position);
      } catch (error) {
        if (error instanceof Superseded) throw error;
        await this.troubles.unsaved(error);
      }
    }
  }
}
