/** A game as it is played: each event in turn, in the order showdown, curtain, new deal. */

import { Refusal, sleep } from "../api.js";
import { attempt, button, leaveFor } from "../controls.js";
import { h } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { followRoom } from "../screens/room.js";
import { keepFocus, listenToKeys } from "../table/keys.js";
import { lastScene, mainZone, scenesOf } from "../table/scene.js";
import { outcome, Stage } from "../table/stage.js";
import { profile, tempo } from "../visitor.js";
import { t } from "../words.js";
import { callPlayer } from "./attention.js";
import { curtain } from "./curtain.js";
import { showFinale, tellOfRematch } from "./finale.js";
import { idleDock } from "./idle.js";
import { lobby } from "./invitation.js";
import { showMenu } from "./menu.js";
import { Pacing } from "./pacing.js";
import { dropCredentials } from "./seating.js";
import { isAside, Session } from "./session.js";
import { Showdowns } from "./showdowns.js";
import { Turn } from "./turn.js";

/** @import { Result, View } from "../types.js" */
/** @import { Scene } from "../table/scene.js" */

/** How long a showdown stays for someone who only watches. */
const SPECTATORS_SHOWDOWN = 5000;

/** @type {import("../app.js").Screen} */
export async function gameScreen(signal, id) {
  const session = await Session.open(id, signal).catch((error) => {
    if (!isSeatLost(error)) throw error;
    dropCredentials(id);
    return Session.open(id, signal);
  });
  const game = new LiveGame(session);
  /** Whatever may pass has been waited out, so after a refusal the table would only stand still. */
  const leave = (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    if (!isSeatLost(error)) return leaveFor("#/", error.message);
    dropCredentials(id);
    if (!session.leaving) leaveFor("#/", t("This device no longer has a seat in that game."));
  };
  // Start once the stage is in the document and has a size.
  setTimeout(() => attempt(() => game.run().catch(leave)));
  return game.stage.element;
}

/** A token ends when its device is signed out, or its seat is given away. @param {unknown} error */
const isSeatLost = (error) => error instanceof Refusal && error.code === "forbidden";

/**
 * After a timeout the bot gives the seat back at once, and its move must still be there to read.
 * @param {View} before
 * @param {View} event
 */
function keepingBotsMove(before, event) {
  const { type, seat = -1 } = event.last;
  const botMoved = before.last.type === "played" && before.players[seat]?.bot;
  if (type !== "seated" || !botMoved || before.last.seat !== seat) return event;
  const { told } = lastScene(before);
  return { ...event, steps: event.steps.map((step) => ({ ...step, told })) };
}

/**
 * A bot that has looked at a card moves on at once, so its look is told with that move.
 * @param {View} before
 * @param {View} event
 */
function keepingBotsLook(before, event) {
  const { seat = -1, effects } = before.last;
  const looked = effects.some((effect) => effect.kind === "shown" && effect.cards.includes(null));
  if (!looked || !before.players[seat]?.bot || event.last.seat !== seat) return event;
  const [first, ...others] = event.steps;
  return { ...event, steps: [{ ...first, told: [...lastScene(before).told, ...first.told] }, ...others] };
}

class LiveGame {
  /** The seat whose cards are on the screen; null while everyone may be looking. @type {number | null} */
  #holder;
  /** Whom the curtain names, while it is up. @type {number | null} */
  #awaited = null;
  /** The seat at the bottom. */
  #near;
  /** Draws the dock again, while what it offers depends on the session. @type {(() => void) | null} */
  #redraw = null;
  /** @type {Turn | null} */
  #turn = null;
  /** The turn whose move is being shown. It takes the taps that come too early. @type {Turn | null} */
  #earlier = null;
  pacing = new Pacing();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.showdowns = new Showdowns(session);
    this.#holder = session.latest.seat;
    this.#near = session.seats[0] ?? 0;
    const menu = button(t("Menu"), () => showMenu(session, this.#holder ?? this.#awaited), {
      look: "round",
      symbol: "menu",
    });
    this.stage = new Stage(session.latest, menu, {
      tap: (tap) => (this.#turn ?? this.#earlier)?.tap(tap),
      lift: (from) => this.#turn?.lift(from) ?? false,
      drop: (from, to, thrown) => this.#turn?.drop(from, to, thrown) ?? false,
    });
  }

  async run() {
    const { session, stage } = this;
    session.signal.throwIfAborted();
    const player = {
      ownZone: () => mainZone(session.latest.zones, this.#holder)?.zone,
      hint: () => attempt(() => this.#turn?.hint()),
      cancel: () => this.#turn?.cancel(),
    };
    listenToKeys(stage, player, session.signal);
    const offline = stage.element.appendChild(h("p", { class: "offline", role: "status" }));
    const call = callPlayer(session.latest.title);
    session.changed = () => {
      offline.textContent = session.connected || session.latest.over ? "" : t("Connection lost. Trying again…");
      call(session.awaited().length > 0, session.remote);
      this.#redraw?.();
      tellOfRematch(session);
    };
    session.changed();
    const room = followRoom(session, stage.element);
    await Promise.all([this.#show(), session.listen(), room]);
  }

  async #show() {
    const { session, pacing } = this;
    let view = session.latest;
    await this.#present(view, !(await this.#showMissed(view)));
    while (!view.over) {
      const before = view;
      view = await session.next();
      if (session.room?.clock) view = keepingBotsMove(before, view);
      view = keepingBotsLook(before, view);
      if (await this.#showWithinTurn(view)) continue;
      const { seat = null } = view.last;
      this.#turn?.close();
      const goesOn = seat === this.#turn?.awaited && view.steps.length === 1 && view.waiting.includes(seat ?? -1);
      // Where all move at once, the others' moves come between one's own.
      const beside = isAside(before, view, this.#earlier?.awaited ?? -1);
      [this.#earlier, this.#turn] = [goesOn ? this.#turn : beside ? this.#earlier : null, null];
      if (session.plays(seat)) pacing.moved();
      // Nobody here should have to sit through the others' part of a wait that they share.
      const aside = session.awaited(view).some((awaited) => isAside(before, view, awaited));
      if (aside && view.waiting.length > 1 && view.version < session.latest.version) continue;
      await sleep(aside ? 0 : pacing.before(view), session.signal);
      await this.#present(view, false);
    }
  }

  /**
   * After a reload in a game of tricks, go over the few cards that were played meanwhile.
   * @param {View} view
   * @returns {Promise<boolean>} Whether there were any.
   */
  async #showMissed(view) {
    const { session, pacing } = this;
    const [game, shown] = recall("shown")?.split(" ") ?? [];
    const missed = game === view.game && !session.shared ? view.version - Number(shown) : 0;
    if (missed < 2 || missed > 2 * view.players.length || !view.last_trick) return false;
    for (let version = view.version - missed; version < view.version; version++) {
      const earlier = await session.viewAt(version, view.seat);
      if (earlier.round === view.round) await this.#perform(lastScene(earlier), tempo());
      await sleep(pacing.before(view), session.signal);
    }
    return true;
  }

  /**
   * Show an event without disturbing a choice that is half made, if that can be done.
   * @param {View} event
   */
  async #showWithinTurn(event) {
    const turn = this.#turn;
    if (!turn || !event.waiting.some((seat) => seat === turn.awaited)) return false;
    const view = await this.#asHeld(event);
    if (!turn.outlasts(view)) return false;
    this.stage.show(lastScene(view), this.#near, tempo());
    turn.draw();
    return true;
  }

  /**
   * @param {View} event
   * @param {boolean} arriving Whether the screen has just opened, so that the event is old news.
   */
  async #present(event, arriving) {
    const { session, showdowns } = this;
    this.#redraw = null;
    if (event.turn === null && !event.over) return this.#wait(event);
    // A seat that a bot has taken over is nobody's to look at.
    if (session.shared && this.#holder !== null && !session.plays(this.#holder)) this.#handTo(null);
    const unseen = event.results.filter(({ round }) => showdowns.isUnseen(round));
    const shownLast = lastScene(event).result?.round;
    for (const result of unseen)
      if (result.round !== shownLast && (arriving || result.version < event.version))
        await this.#missedShowdown(result);
    for (const scene of arriving ? [] : scenesOf(await this.#asHeld(event)).slice(0, -1))
      await (scene.result ? this.#showdown(scene, tempo()) : this.#perform(scene, tempo()));

    const view = await this.#lastStep(event, arriving);
    if (!view) return;
    if (view.over) showdowns.finish();
    if (view.over && arriving && !unseen.length) showFinale(session);
    const current = () => view.version === session.latest.version;
    const offers = current() ? await session.offersIn(view) : new Map();
    const movers = [...offers.values(), ...(view.offers.length ? [view.seat] : [])];
    this.pacing.racing ||= movers.some((seat) => !view.waiting.includes(seat));
    if (!offers.size || !current()) return this.#wait(view);
    const turn = (this.#turn = new Turn(view, offers, session, this.stage, this.#earlier));
    this.#earlier = null;
    if (turn.awaited === null) this.#redraw = () => turn.draw();
  }

  /**
   * Show how an event leaves the table, and put the device in the hands of whoever is awaited.
   * @param {View} event
   * @param {boolean} arriving
   * @returns {Promise<View | null>} Null if the game went on while the curtain was up.
   */
  async #lastStep(event, arriving) {
    const { session } = this;
    const awaited = session.awaited(event);
    const stays = !session.shared || awaited.some((seat) => seat === this.#holder);
    const next = stays || event.version < session.latest.version ? undefined : awaited[0];
    // A deal waits for the next player. A move is shown to whoever made it, and only then passed on.
    const stale = (arriving || next !== undefined) && lastScene(event).kind !== "deal";
    if (stale && !arriving) {
      await this.#perform(lastScene(await this.#asHeld(event)), tempo());
      await sleep(tempo(), session.signal);
    }
    let view = await session.viewAs(event, next ?? this.#holder);
    if (next !== undefined && view.private) {
      await sleep(arriving ? 0 : this.pacing.readingLeft, session.signal);
      [this.#holder, this.#awaited] = [null, next];
      const lifted = await curtain(view, next, session, this.stage);
      this.#awaited = null;
      if (!lifted) return null;
      view = await session.viewAs(lifted, next);
    }
    if (next !== undefined) this.#handTo(next);
    await this.#perform(lastScene(view), stale ? 0 : tempo());
    return view;
  }

  /** @param {View} event */
  #asHeld(event) {
    return this.session.viewAs(event, this.#holder);
  }

  /** @param {number | null} seat */
  #handTo(seat) {
    const { board } = this.stage;
    [this.#holder, this.#near] = [seat, seat ?? this.#near];
    board.clear();
    board.element.animate({ opacity: [0, 1] }, tempo());
  }

  /**
   * @param {Scene} scene
   * @param {number} speed
   */
  async #perform(scene, speed) {
    const { session, stage } = this;
    if (scene.result) await sleep(this.pacing.readingLeft, session.signal);
    if (scene.view.last_trick || scene.zones.some((zone) => zone.played_by?.length))
      remember("shown", `${session.game} ${scene.view.version}`);
    stage.cover();
    const quiet = scene.view.steps.length > 1 || session.awaited(scene.view).length > 0;
    // The way back to a seat must stay under the finger while the cards move.
    const lent = session.lent.length > 0 && !session.awaited(scene.view).length;
    if (lent && !scene.result && !scene.view.over) stage.prompt(...idleDock(scene.view, session));
    else stage.prompt(quiet ? "" : scene.view.prompt);
    const still = stage.show(scene, this.#near, speed);
    this.pacing.showing(scene, still);
    await sleep(still, session.signal);
  }

  /** One that came while the page was away, or that was skipped. @param {Result} result */
  async #missedShowdown({ round, version }) {
    if (!this.showdowns.isUnseen(round)) return;
    const view = await this.session.viewAt(version, null);
    const scene = scenesOf(view).find((each) => each.result?.round === round);
    if (scene) await this.#showdown(scene, 0);
  }

  /**
   * @param {Scene} scene
   * @param {number} speed
   */
  async #showdown(scene, speed) {
    const { session, showdowns, stage } = this;
    // Everyone looks at a showdown, so after one the device is in nobody's hands.
    if (session.shared) this.#holder = null;
    await this.#perform(scene, speed);
    const seen = await new Promise((resolve) => {
      const next = button(t("Next round"), () => resolve(scene.round), { look: "primary" });
      const skip = button(t("Skip to the present"), () => {
        session.skipToPresent();
        resolve(session.latest.results.length);
      });
      const text = scene.result ? outcome(scene.view, scene.result) : "";
      const draw = () =>
        stage.prompt(text, next, session.latest.results.length > scene.round + 1 && skip);
      (this.#redraw = draw)();
      keepFocus(stage.element);
      if (!session.seats.length)
        setTimeout(resolve, SPECTATORS_SHOWDOWN * profile.paces[profile.pace], scene.round);
    });
    this.#redraw = null;
    showdowns.see(seen);
    stage.prompt("");
  }

  /** Nobody here is to move. @param {View} view */
  #wait(view) {
    const { session, stage } = this;
    const dock = () => {
      stage.prompt(...idleDock(view, session));
      keepFocus(stage.element);
    };
    if (view.turn !== null || view.over) return (this.#redraw = dock)();
    stage.show(lastScene(view), this.#near, 0);
    stage.cover(...lobby(view, session));
    keepFocus(stage.element);
    const gone = session.room?.host_gone;
    this.#redraw = () => session.room?.host_gone !== gone && this.#wait(view);
  }
}
