/** This device's part in one game: the seats that it holds, and the views that it has yet to show. */

import { ask, backend, isTransient, sleep } from "../api.js";
import { seenLog } from "../proof/seen-log.js";
import { follow } from "./stream.js";
import { withCredentials } from "./seating.js";

/** @import { Access, News, Offer, RoomState, View } from "../types.js" */

/** Further behind than this many events, the screen skips to the present. */
const BACKLOG = 48;
/** How long a finished game goes on listening for news when nobody touches it. */
const LINGER = 300_000;

export class Session {
  connected = true;
  /** Whether this device has asked to give its seats up. */
  leaving = false;
  /** Called when `latest`, `access`, `room` or `connected` changes. */
  changed = () => {};
  /** @type {View[]} */
  #queue = [];
  #wake = () => {};
  /** Our seats' moves as the stream has told them. @type {{seat: number, version: number}[]} */
  #told = [];
  /** Moves that were accepted, until it is known where. @type {{seat: number, move: string, after: number}[]} */
  #accepted = [];
  /** The version at which a seat last changed hands. */
  #reseated = 0;
  /** When the game last moved, or a person last did something here. */
  #stirred = Date.now();
  /** Goes off when an absent player may be given a stand-in. */
  #patience = 0;
  /** Whether the game has waited so long that a bot may stand in. */
  overdue = false;
  /** When `room` was true. */
  roomTime = performance.now();
  /** Called with the room as it was, when news of it has come. @type {(before: RoomState) => void} */
  roomChanged = () => {};

  /**
   * @param {string} game
   * @param {AbortSignal} signal
   */
  static async open(game, signal) {
    const access = withCredentials(game, await ask(`games/${game}/access`, { signal }));
    const [{ view }, room] = await Promise.all([
      ask(`games/${game}`, { token: ownToken(access), signal }),
      backend.onDevice ? null : ask(`games/${game}/room`, { signal }),
    ]);
    return new Session(view, access, room, signal);
  }

  /**
   * @param {View} view
   * @param {Access} access
   * @param {RoomState | null} room Only a server has one.
   * @param {AbortSignal} signal
   */
  constructor(view, access, room, signal) {
    this.game = view.game;
    this.latest = view;
    this.access = access;
    this.room = room;
    this.signal = signal;
    this.seats = access.tokens.flatMap((token, seat) => (token ? [seat] : []));
    this.seen = seenLog(view.game);
    this.seen.saw(view);
    this.#waitFor(access.patience - access.idle);
    for (const type of ["pointerdown", "keydown", "visibilitychange"])
      addEventListener(type, () => (this.#stirred = Date.now()), { signal });
  }

  /** Whether the game is over and nobody is looking, so that no news is worth hearing. */
  get deserted() {
    return this.latest.over && (document.hidden || Date.now() - this.#stirred > LINGER);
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

  /** Take in the game's events and its news as they come. */
  async listen() {
    const connection = (/** @type {boolean} */ connected) => {
      if (connected === this.connected) return;
      this.connected = connected;
      this.changed();
    };
    const wanted = () => !this.latest.over || (this.remote && !this.deserted);
    const token = ownToken(this.access);
    for await (const told of follow(this.latest, token, connection, wanted, this.signal)) {
      if ("access" in told) this.#takeNews(told);
      else this.#takeView(told);
    }
  }

  /** @param {View} view */
  #takeView(view) {
    this.seen.saw(view);
    const { type, seat = -1 } = view.last;
    if (type === "played" && this.seats.includes(seat)) this.#told.push({ seat, version: view.version });
    if (type === "played") this.#waitFor(this.access.patience);
    if (type === "seated") this.#reseated = view.version;
    this.#logAccepted();
    this.latest = view;
    this.#stirred = Date.now();
    this.#queue.push(view);
    this.#wake();
    this.changed();
  }

  /** It comes before the views that it goes with. @param {News} news */
  #takeNews({ access, room }) {
    const shown = () => JSON.stringify([{ ...this.access, idle: this.overdue }, this.room?.host_gone]);
    const [wasShown, before] = [shown(), this.room];
    this.access = withCredentials(this.game, access);
    this.#waitFor(access.patience - access.idle);
    if (before) {
      [this.room, this.roomTime] = [room, performance.now()];
      this.roomChanged(before);
    }
    if (shown() !== wasShown) this.changed();
  }

  /** @param {number} seconds Until a bot may stand in. */
  #waitFor(seconds) {
    clearTimeout(this.#patience);
    this.overdue = seconds <= 0;
    const runOut = () => {
      this.overdue = true;
      if (!this.signal.aborted) this.changed();
    };
    if (!this.overdue) this.#patience = setTimeout(runOut, Math.min(1000 * seconds, 2 ** 31 - 1));
  }

  /** Wait for a view to show, and leave it in the queue. */
  async upcoming() {
    if (!this.#queue.length) await new Promise((resolve) => (this.#wake = () => resolve(null)));
    return this.#queue[0];
  }

  skipToPresent() {
    this.#queue = this.#queue.slice(-1);
  }

  /** The next view to show. */
  async next() {
    await this.upcoming();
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
    const view = await this.#fetchView(version, seat);
    this.seen.saw(view);
    return view;
  }

  /** @type {(version: number, seat: number | null) => Promise<View>} */
  async #fetchView(version, seat) {
    const token = seat === null ? null : this.access.tokens[seat];
    return (await this.#askUntilAnswered("", { token, query: { version } })).view;
  }

  /**
   * What the people here may do in a view: its own seat and, on a shared device with nothing secret
   * on the screen or in their hands, each of the others out of turn.
   * @param {View} view
   * @returns {Promise<Map<Offer, number>>} Each offer with its seat.
   */
  async offersIn(view) {
    const bystanders = this.seats.filter(
      (seat) => seat !== view.seat && this.plays(seat) && !view.waiting.includes(seat),
    );
    const asking = (view.private || view.over ? [] : bystanders).map((seat) => this.#fetchView(view.version, seat));
    const offers = new Map();
    if (this.plays(view.seat)) for (const offer of view.offers) offers.set(offer, view.seat);
    for (const other of await Promise.all(asking)) {
      const name = other.players[other.seat ?? 0].label;
      for (const offer of other.private ? [] : other.offers)
        offers.set({ ...offer, label: `${name} — ${offer.label}` }, other.seat);
    }
    return offers;
  }

  /**
   * Make one move, or several that were chosen together.
   * @param {number} seat
   * @param {string[]} moves
   * @param {number} version The one that was on the screen.
   * @returns {Promise<string | undefined>} A warning, if a bot then failed.
   */
  async play(seat, [move, ...others], version) {
    const wait = !others.length;
    const arrived = () => wait && Boolean(this.#toldAfter(seat, version));
    const { view, warning } = await this.send("moves", seat, { move, version, wait }, arrived);
    this.#accepted.push({ seat, move, after: version });
    this.#logAccepted();
    return others.length ? this.play(seat, others, view.version) : warning;
  }

  /** @type {(seat: number, version: number) => {version: number} | undefined} */
  #toldAfter(seat, version) {
    return this.#told.find((told) => told.seat === seat && told.version > version);
  }

  /** The proof needs each move's version, and another seat's move may have come in before it. */
  #logAccepted() {
    this.#accepted = this.#accepted.filter(({ seat, move, after }) => {
      const event = this.#toldAfter(seat, after);
      if (event) this.seen.played({ seat, version: event.version - 1 }, move);
      return !event;
    });
  }

  /**
   * @param {string} action
   * @param {number} seat
   * @param {object} body
   * @param {() => boolean} [arrived]
   */
  send(action, seat, body = {}, arrived = undefined) {
    const { version } = this.latest;
    if (["substitute", "stand-in"].includes(action)) arrived = () => this.#reseated > version;
    return ask(`games/${this.game}/${action}`, { body, token: this.access.tokens[seat], arrived });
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

/**
 * Whether an event is another's move, made while the game goes on waiting for a seat.
 * @param {View} before
 * @param {View} event
 * @param {number} seat
 */
export const isAside = (before, { last, steps, waiting }, seat) =>
  last.type === "played" &&
  last.seat !== seat &&
  steps.length === 1 &&
  before.waiting.includes(seat) &&
  waiting.includes(seat);

/** A shared device follows the game as a spectator, and asks for a seat's view when it is due. @param {Access} access */
function ownToken(access) {
  const tokens = access.tokens.filter(Boolean);
  return tokens.length === 1 ? tokens[0] : null;
}
