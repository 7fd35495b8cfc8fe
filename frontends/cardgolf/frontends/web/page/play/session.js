/** This device's part in one game: the seats that it holds, and the views that it has yet to show. */

import { ask, isTransient, sleep } from "../api.js";
import { seenLog } from "../proof/seen-log.js";
import { viewsAfter } from "./stream.js";
import { withCredentials } from "./seating.js";

/** @import { Access, View } from "../types.js" */

/** Further behind than this many events, the screen skips to the present. */
const BACKLOG = 48;
const POLL = 3000;

export class Session {
  connected = true;
  /** Called when `latest`, `access` or `connected` changes. */
  changed = () => {};
  /** @type {View[]} */
  #queue = [];
  #wake = () => {};

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  static async open(game, signal) {
    const access = withCredentials(game, await ask(`games/${game}/access`, { signal }));
    const { view } = await ask(`games/${game}`, { token: ownToken(access), signal });
    return new Session(view, access, signal);
  }

  /**
   * @param {View} view
   * @param {Access} access
   * @param {AbortSignal} signal
   */
  constructor(view, access, signal) {
    this.game = view.game;
    this.latest = view;
    this.access = access;
    this.signal = signal;
    this.seats = access.tokens.flatMap((token, seat) => (token ? [seat] : []));
    this.seen = seenLog(view.game);
    this.seen.saw(view);
  }

  /** Whether people pass this device round. */
  get shared() {
    return this.seats.length > 1;
  }

  /** Whether someone plays, or is to play, on another device. */
  get remote() {
    return (
      !this.access.hints ||
      this.latest.players.some((player, seat) => !player.bot && !this.seats.includes(seat))
    );
  }

  /** Our seats in which a bot is standing in. */
  get lent() {
    return this.seats.filter((seat) => this.latest.players[seat].bot);
  }

  /** @param {number | null} seat Whether a person here plays it. */
  plays(seat) {
    return seat !== null && this.seats.includes(seat) && !this.lent.includes(seat);
  }

  /** Those of the seats that a view waits for which a person here plays. */
  awaited(view = this.latest) {
    return view.waiting.filter((seat) => this.plays(seat));
  }

  /** Take in the game's events as they come. */
  async listen() {
    const connection = (/** @type {boolean} */ connected) => {
      if (connected === this.connected) return;
      this.connected = connected;
      this.changed();
    };
    for await (const view of viewsAfter(
      this.latest,
      ownToken(this.access),
      connection,
      this.signal,
    )) {
      this.seen.saw(view);
      this.latest = view;
      this.access.idle = 0;
      this.#queue.push(view);
      this.#wake();
      this.changed();
    }
  }

  /** Learn what no event tells: how long another player has been away, or wants a rematch. */
  async poll() {
    for (;;) {
      await sleep(POLL, this.signal);
      if (this.connected && this.remote && this.seats.length && !this.awaited().length)
        await this.refresh();
    }
  }

  async refresh() {
    const before = JSON.stringify(this.#news());
    this.access = withCredentials(this.game, await this.#askUntilAnswered("/access", {}));
    if (JSON.stringify(this.#news()) !== before) this.changed();
  }

  #news() {
    const { idle, patience, ...others } = this.access;
    return [idle >= patience, others];
  }

  /** Wait until there is a view to show. */
  async movedOn() {
    if (!this.#queue.length) await new Promise((resolve) => (this.#wake = () => resolve(null)));
  }

  skipToPresent() {
    this.#queue = this.#queue.slice(-1);
  }

  /** The next view to show. */
  async next() {
    await this.movedOn();
    if (this.#queue.length > BACKLOG) this.skipToPresent();
    return /** @type {View} */ (this.#queue.shift());
  }

  /**
   * The same moment as another of our seats, or a spectator, sees it.
   * @param {View} view
   * @param {number | null} seat
   * @returns {Promise<View>}
   */
  async viewAs(view, seat) {
    return view.seat === seat ? view : this.viewAt(view.version, seat);
  }

  /**
   * @param {number} version
   * @param {number | null} seat
   * @returns {Promise<View>}
   */
  async viewAt(version, seat) {
    const token = seat === null ? null : this.access.tokens[seat];
    const { view } = await this.#askUntilAnswered("", { token, query: { version } });
    this.seen.saw(view);
    return view;
  }

  /**
   * @param {string} action
   * @param {number} seat
   * @param {object} body
   */
  send(action, seat, body = {}) {
    return ask(`games/${this.game}/${action}`, { body, token: this.access.tokens[seat] });
  }

  /**
   * Ask until the server answers.
   * @param {string} path
   * @param {import("../api.js").Call} call
   */
  async #askUntilAnswered(path, call) {
    for (;;) {
      try {
        return await ask(`games/${this.game}${path}`, { ...call, signal: this.signal });
      } catch (error) {
        if (!isTransient(error)) throw error;
        await sleep(1000, this.signal);
      }
    }
  }
}

/** A shared device follows the game as a spectator, and asks for a seat's view when it is due. @param {Access} access */
function ownToken(access) {
  const tokens = access.tokens.filter(Boolean);
  return tokens.length === 1 ? tokens[0] : null;
}
