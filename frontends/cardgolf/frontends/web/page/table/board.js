/** The felt and all that lies on it, drawn from a scene alone. */

import { fill, h, put } from "../dom.js";
import { mainZone } from "./scene.js";
import { Card } from "./card.js";
import { CloseUp } from "./closeup.js";
import { listenForDrags } from "./dragging.js";
import { layOut, layOutOne } from "./layout.js";
import { counterText, plates } from "./plates.js";
import { CAPTION, FEW, fold, INDEXED, isDrawn, isFan } from "./shapes.js";
import { Spots } from "./spots.js";
import { marks, pileSizes, tallies } from "./tallies.js";
import { follow, settle } from "./tracking.js";

/** @import { Tap, Zone } from "../types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Plan } from "./shapes.js" */

/** The cards of a pile that can be seen. */
const PILE_DEPTH = 4;

export class Board {
  #ground = h("div", { "aria-hidden": true });
  #plates = h("div");
  #cards = h("div", { class: "cards", "aria-hidden": true });
  #tallies = h("div", { class: "tallies", "aria-hidden": true });
  #closeUp = new CloseUp(() => {
    // New spots, because the second half of a double tap must not count for what they become.
    this.spots.clear();
    this.#arrange([], 0);
  });
  #tapped;
  /** @type {import("./tracking.js").Lying} */
  #lying = new Map();
  /** @type {{scene: Scene, near: number} | null} */
  #showing = null;
  /** @type {{plan: Plan, width: number} | null} */
  #table = null;

  /** @param {import("./dragging.js").Hands} hands */
  constructor(hands) {
    this.#tapped = hands.tap;
    this.spots = new Spots((tap, live, byFinger) => this.#touched(tap, live, byFinger));
    this.element = h(
      "div",
      { class: "board", onkeydown: (event) => this.#pressed(event) },
      this.#ground,
      this.#cards,
      this.#tallies,
      this.#plates,
      this.spots.element,
      this.#closeUp.element,
    );
    listenForDrags(this.spots, (from) => this.#carried(from), hands);
    new ResizeObserver(() => this.refit()).observe(this.element);
  }

  /** Lay the same scene out again, for the room that there now is. */
  refit() {
    this.#arrange([], 0);
  }

  /**
   * @param {Scene} scene
   * @param {number} near The seat at the bottom.
   * @param {number} tempo Milliseconds for a card to move; 0 for no motion.
   * @returns {number} The milliseconds until the cards are still.
   */
  show(scene, near, tempo) {
    const deal = scene.effects.find((effect) => effect.kind === "dealt");
    if (deal) this.#lying = new Map([["stock", deal.cards.map(() => new Card())]]);
    if (deal || scene.result !== this.#showing?.scene.result) this.#closeUp.seat = null;
    const moved = tempo ? follow(this.#lying, scene.effects, scene.zones) : [];
    this.#lying = settle(this.#lying, scene.zones);
    this.#showing = { scene, near };
    return this.#arrange(moved, tempo);
  }

  /** Take every card away, as a curtain must. */
  clear() {
    [this.#lying, this.#showing] = [new Map(), null];
    for (const layer of [this.#ground, this.#cards, this.#tallies, this.#plates]) fill(layer);
    this.spots.clear();
    this.#closeUp.clear();
  }

  /**
   * A card too small for a finger is enlarged first. A key picks it as it lies.
   * @param {Tap} tap
   * @param {boolean} live
   * @param {boolean} byFinger
   */
  #touched(tap, live, byFinger) {
    const zone = this.#showing?.scene.zones.find((each) => each.zone === tap.zone);
    const seat = zone && !isDrawn(zone) ? zone.seat : null;
    if (this.#closeUp.seat !== null) {
      this.#closeUp.show(null);
      if (live) this.#tapped(tap);
    } else if (this.#closeUp.canEnlarge(seat) && (byFinger || !live)) this.#closeUp.show(seat);
    else this.#tapped(tap);
  }

  /** In a column, the cards that lie on one come with it. @param {Tap} tap */
  #carried({ zone, slot }) {
    const cards = this.#lying.get(zone) ?? [];
    const isColumn = this.#showing?.scene.zones.some((z) => z.zone === zone && z.look === "down");
    return slot ? cards.slice(slot - 1, isColumn ? undefined : slot) : cards.slice(-1);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key !== "Escape" || this.#closeUp.seat === null) return;
    event.stopPropagation();
    this.#closeUp.show(null);
  }

  /**
   * @param {Card[]} moved
   * @param {number} tempo
   */
  #arrange(moved, tempo) {
    const { clientWidth, clientHeight } = this.element;
    if (!this.#showing || !clientWidth) return 0;
    const { scene, near } = this.#showing;
    const { players, offers, layout: rows = [] } = scene.view;
    const taps = offers.flatMap((offer) => offer.taps);
    const [tapped, asked] = [taps, taps.filter(({ slot }) => slot)].map((some) => new Set(some.map((tap) => tap.zone)));
    const laid = scene.zones
      .map((zone) => ({ ...zone, asked: asked.has(zone.zone), tapped: tapped.has(zone.zone) }))
      .filter((zone) => needsRoom(zone, scene));
    /** @param {(seats: number[]) => boolean} whose */
    const texts = (whose) => scene.counters.filter(({ seats }) => whose(seats)).map(counterText);
    const counters = players.map((_, seat) => texts((seats) => seats.includes(seat)));
    const shared = texts((seats) => !seats.length);
    const all = innerWidth > innerHeight ? laid.map(fold) : laid;
    // A longer prompt takes some height, and should not send the piles across the table.
    const before = this.#table?.width === clientWidth ? this.#table.plan : undefined;
    const table = layOut({ zones: all, counters, shared, rows, near }, clientWidth, clientHeight, before);
    this.#table = { plan: table, width: clientWidth };
    this.#closeUp.lay(table, all, scene.view, near);
    const { seat } = this.#closeUp;
    this.element.classList.toggle("enlarged", seat !== null);
    const plan = seat === null ? table : layOutOne(all, seat, clientWidth, clientHeight);
    const zones = all.filter((zone) => plan.places.has(zone.zone));
    const still = this.#lay(zones, plan, moved, tempo);
    this.element.style.setProperty("--still", `${still}ms`);
    fill(
      this.#ground,
      zones.flatMap((zone) => ground(zone, plan, rows.flat().includes(zone.zone))),
    );
    const small = (/** @type {number} */ each) => seat === null && this.#closeUp.canEnlarge(each);
    fill(this.#plates, plates(scene, plan, small));
    fill(this.#tallies, tallies(scene, plan), marks(scene, plan), pileSizes(zones, plan));
    this.spots.lay(scene, zones, plan);
    return still;
  }

  /**
   * Cards fly one after another. Then those that stayed where they were turn over.
   * @param {Zone[]} zones
   * @param {Plan} plan
   * @param {Card[]} moved
   * @param {number} tempo
   */
  #lay(zones, plan, moved, tempo) {
    const beat = Math.min(tempo * 0.45, (tempo * 1.8) / (moved.length || 1));
    const landed = moved.length ? beat * (moved.length - 1) + tempo : 0;
    const onTable = new Set();
    const middle = { x: this.element.clientWidth / 2, y: this.element.clientHeight / 2 };
    const widest = Math.max(...[...plan.places.values()].map((place) => place.cards[0]?.w ?? 0));
    const hasColumns = zones.some((zone) => zone.look === "down");
    let [turned, still] = [0, landed];
    for (const zone of zones) {
      const boxes = plan.places.get(zone.zone)?.cards ?? [];
      this.#lying.get(zone.zone)?.forEach((card, n) => {
        const order = moved.indexOf(card);
        const lifted = order >= 0;
        if (lifted) card.box ??= plan.places.get("stock")?.box ?? { ...boxes[n], ...middle };
        const delay = Math.max(order, 0) * beat;
        card.go(boxes[n], isDrawn(zone) ? 400 : n, { duration: tempo, delay, lifted });
        card.colours = this.#showing?.scene.view.colours ?? {};
        const small = widest < INDEXED || boxes[n].w < 56 || hasColumns;
        const covered = isFan(zone) ? boxes.length > FEW : zone.look === "across" || zone.look === "down";
        card.size = !small ? "full" : covered ? "corner" : "small";
        const wait = lifted ? delay + tempo * 0.15 : landed + Math.min(turned, 12) * tempo * 0.16;
        if (card.turn({ duration: tempo * 0.7, delay: wait }) && !lifted) {
          turned++;
          still = wait + tempo * 0.7;
        }
        card.element.classList.toggle(
          "buried",
          zone.kind === "pile" && n < boxes.length - PILE_DEPTH,
        );
        onTable.add(card.element);
        if (!card.element.parentNode) this.#cards.append(card.element);
      });
    }
    const leaving = moved.filter((card) => card.element.parentNode && !onTable.has(card.element));
    for (const card of leaving) this.#putAway(card, plan, tempo);
    for (const element of [...this.#cards.children])
      if (!onTable.has(element) && !leaving.some((card) => card.element === element)) element.remove();
    return still;
  }

  /**
   * A card that goes out of play flies to its owner's plate, and is gone.
   * @param {Card} card
   * @param {Plan} plan
   * @param {number} tempo
   */
  #putAway(card, plan, tempo) {
    const zone = this.#showing?.scene.zones.find((each) => this.#lying.get(each.zone)?.includes(card));
    const to = plan.plates.get(zone?.seat ?? -1) ?? card.box;
    if (!to) return;
    card.go({ x: to.x + to.w / 2, y: to.y, w: 20, h: 28 }, 0, { duration: tempo, delay: 0 });
    const fading = card.element.animate({ opacity: [1, 1, 0] }, tempo);
    fading.onfinish = () => card.box?.w === 20 && card.element.remove();
  }
}

/**
 * Cards that are out of play get room only if they lie open. An empty zone keeps its room
 * if it is in the variant's layout, a seat's main zone, a row that a hand is played to, or a pile
 * in a middle that is in use.
 * @param {import("./shapes.js").Laid} zone
 * @param {Scene} scene
 */
function needsRoom(zone, { zones, view }) {
  if (zone.tapped || zone.look === "trick" || view.layout?.flat().includes(zone.zone)) return true;
  if (zone.look === "aside") return zone.kind !== "pile" && zone.cards.some(Boolean);
  if (zone.cards.length) return true;
  const inUse = zones.some(({ seat, cards, look }) => seat === null && cards.length && look !== "aside");
  if (zone.seat === null) return zone.kind === "pile" && inUse;
  const main = mainZone(zones, zone.seat);
  return zone.zone === main?.zone || (main?.kind === "hand" && zone.kind === "row" && !isDrawn(zone));
}

/**
 * What is printed on the felt: an outline for each pile or empty row, and the names of the shared
 * zones. In the variant's own rows there is room only for a sign, inside the outline.
 * @param {Zone} zone
 * @param {Plan} plan
 * @param {boolean} declared
 */
function ground(zone, plan, declared) {
  const place = plan.places.get(zone.zone);
  if (!place || zone.look === "trick") return [];
  const { box, cards } = place;
  const sign = declared && [...zone.label].length < 3 && zone.label;
  const outline = put(h("div", { class: "outline" }, sign), { ...(cards[0] ?? box), y: box.y });
  if (declared) return [outline];
  if (zone.seat !== null) return zone.kind === "row" && !cards.length ? [outline] : [];
  const spill = Math.max((cards[0] ?? box).w * 0.11, (CAPTION.w - box.w) / 2);
  const under = { x: box.x - spill, y: box.y + box.h + 6, w: box.w + 2 * spill };
  const caption = put(h("div", { class: "caption" }, zone.label), under);
  return zone.kind === "pile" ? [outline, caption] : [caption];
}
