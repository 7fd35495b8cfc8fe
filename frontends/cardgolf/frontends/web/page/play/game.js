/** A game as it is played: each event in turn, in the order showdown, curtain, new deal. */

import { sleep } from "../api.js";

import { attempt, button } from "../controls.js";
import { h } from "../dom.js";
import { stillCard } from "../table/card.js";
import { keepFocus, listenToKeys } from "../table/keys.js";
import { lastScene, mainZone, scenesOf } from "../table/scene.js";
import { outcome, Stage } from "../table/stage.js";
import { profile, tempo } from "../visitor.js";
import { t } from "../words.js";
import { callPlayer } from "./attention.js";
import { showFinale } from "./finale.js";
import { lobby } from "./invitation.js";
import { showMenu } from "./menu.js";
import { Session } from "./session.js";
import { Turn } from "./turn.js";
import { idleDock } from "./idle.js";

/** @import { View } from "../types.js" */
/** @import { Scene } from "../table/scene.js" */

/** How long a showdown stays for someone who only watches. */
const ONLOOKERS_SHOWDOWN = 5000;

/** @type {import("../app.js").Screen} */
export async function gameScreen(signal, id) {
  const game = new LiveGame(await Session.open(id, signal));
  // Start once the stage is in the document and has a size.
  setTimeout(() => attempt(() => game.run()));
  return game.stage.element;
}

class LiveGame {
  /** The seat whose cards are on the screen; null while everyone may be looking. @type {number | null} */
  #holder;
  /** The seat at the bottom. */
  #near;
  /** The view on the screen, while the table is at rest. @type {View | null} */
  #idle = null;
  /** @type {Turn | null} */
  #turn = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.#holder = session.latest.seat;
    this.#near = session.seats[0] ?? 0;
    const menu = button(t("Menu"), () => showMenu(session, this.#near), {
      look: "round",
      symbol: "menu",
    });
    this.stage = new Stage(session.latest, menu, (tap) => this.#turn?.tap(tap));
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
      offline.textContent = session.connected ? "" : t("Connection lost. Trying again…");
      call(session.plays(session.latest.turn), session.remote);
      if (this.#idle) this.#wait(this.#idle);
    };
    session.changed();
    await Promise.all([this.#show(), session.listen(), session.poll()]);
  }

  async #show() {
    const { session } = this;
    let view = await this.#present(session.latest, true);
    while (!view.over) {
      const next = await session.next();
      const { seat = null, type } = next.last;
      this.#turn?.close();
      this.#turn = null;
      if (type === "played" && seat !== null && next.players[seat].bot && !document.hidden)
        await sleep(profile.paces[profile.pace] * 1000, session.signal);
      if (type !== "played" || next.over) await session.refresh();
      view = await this.#present(next, false);
    }
  }

  /**
   * @param {View} event
   * @param {boolean} arriving Whether the screen has just opened, so that the event is old news.
   */
  async #present(event, arriving) {
    const { session, stage } = this;
    this.#idle = null;
    if (event.turn === null && !event.over) return this.#wait(event);
    const before = await session.viewAs(event, this.#holder);
    const last = lastScene(before);
    for (const scene of arriving ? [] : scenesOf(before).slice(0, -1))
      await (scene.result ? this.#showdown(scene) : this.#perform(scene, tempo()));
    const next = session.shared && session.plays(event.turn) ? event.turn : this.#holder;
    const changingHands = next !== this.#holder;
    // A deal waits for the next player. A move is shown to whoever made it, and only then passed on.
    const stale = (arriving || changingHands) && last.kind !== "deal";
    if (stale && !arriving) {
      await this.#perform(last, tempo());
      await sleep(tempo(), session.signal);
    }
    const view = await session.viewAs(before, next);
    if (changingHands && next !== null) {
      if (view.private) await this.#curtain(view.players[next].label);
      stage.board.clear();
      stage.board.element.animate({ opacity: [0, 1] }, tempo());
      this.#holder = this.#near = next;
    }
    await this.#perform(lastScene(view), stale ? 0 : tempo());
    if (view.over && arriving) showFinale(session);
    const { seat } = view;
    if (
      seat === null ||
      !view.offers.length ||
      !session.plays(seat) ||
      view.version < session.latest.version
    )
      return this.#wait(view);
    this.#turn = new Turn({ ...view, seat }, session, stage);
    this.#turn.draw();
    return view;
  }

  /**
   * @param {Scene} scene
   * @param {number} speed
   */
  async #perform(scene, speed) {
    const { stage } = this;
    stage.cover();
    const mine = scene.result || this.session.plays(scene.view.turn);
    stage.prompt(mine ? "" : scene.view.prompt);
    await sleep(stage.show(scene, this.#near, speed), this.session.signal);
  }

  /** @param {Scene} scene */
  async #showdown(scene) {
    const { session, stage } = this;
    // Everyone looks at a showdown, so after one the device is in nobody's hands.
    if (session.shared) this.#holder = null;
    await this.#perform(scene, tempo());
    const playing = session.seats.some((seat) => session.plays(seat) && scene.result?.played[seat]);
    await new Promise((resolve) => {
      const next = button(t("Next round"), () => resolve(null), { look: "primary" });
      stage.prompt(scene.result ? outcome(scene.view, scene.result) : "", next);
      keepFocus(stage.element);
      if (!playing) setTimeout(resolve, ONLOOKERS_SHOWDOWN * profile.paces[profile.pace]);
    });
    stage.prompt("");
  }

  /** @param {string} name */
  #curtain(name) {
    return new Promise((resolve) => {
      this.stage.cover(
        h(
          "div",
          { class: "fan" },
          [null, null, null].map((face) => stillCard(face)),
        ),
        h("h2", { role: "alert" }, t("{name} plays next", { name })),
        h("p", {}, t("Pass the device. Nobody else should look.")),
        button(t("Show my cards"), () => resolve(null), { look: "primary large" }),
      );
      keepFocus(this.stage.element);
    });
  }

  /** Nobody here is to move. @param {View} view */
  #wait(view) {
    const { session, stage } = this;
    const joined = view.version !== this.#idle?.version;
    this.#idle = view;
    if (view.turn !== null || view.over) stage.prompt(...idleDock(view, session));
    else if (joined) {
      stage.show(lastScene(view), this.#near, 0);
      stage.cover(...lobby(view, session));
    }
    keepFocus(stage.element);
    return view;
  }
}
