/** One card on the table. While it is face down, its face is nowhere in the document. */

import { drawFace } from "../art/faces.js";
import { h, put, set } from "../dom.js";

/** @import { Box } from "./shapes.js" */

/** What stands for the face of a slot whose card has left. */
export const GAP = "";

const FLIGHT = "cubic-bezier(.35, 0, .15, 1)";

export class Card {
  /** What the card is known to be; the drawing follows in `turn`. @type {string | null} */
  face = null;
  /** @type {Box | null} */
  box = null;
  /** @type {import("../art/faces.js").Size} */
  size = "full";
  /** The variant's own colours, by face. @type {Record<string, string>} */
  colours = {};
  #side = h("div", { class: "side" });
  element = h("div", { class: "card" }, this.#side);
  #drawn = "";
  /** @type {Animation | undefined} */
  #return;
  /** @type {string | null} */
  #showing = null;

  /**
   * @param {Box} box
   * @param {number} layer
   * @param {{duration: number, delay: number, lifted?: boolean}} timing
   */
  go(box, layer, { duration, delay, lifted }) {
    const from = this.box;
    this.box = box;
    const rotate = `${box.tilt ?? 0}deg`;
    this.#return?.cancel();
    Object.assign(put(this.element, box).style, { zIndex: layer, rotate });
    if (!from || !duration) return;
    const [dx, dy] = [
      from.x + from.w / 2 - box.x - box.w / 2,
      from.y + from.h / 2 - box.y - box.h / 2,
    ];
    if (Math.hypot(dx, dy) < 1) return;
    const zIndex = lifted ? 500 + layer : layer;
    const start = {
      translate: `${dx}px ${dy}px`,
      scale: from.w / box.w,
      rotate: `${from.tilt ?? 0}deg`,
      zIndex,
    };
    const end = { translate: "0 0", scale: 1, rotate, zIndex };
    const frames = lifted ? [start, { scale: 1.14 }, end] : [start, end];
    this.element.animate(frames, { duration, delay, easing: FLIGHT, fill: "backwards" });
  }

  /** Follow a finger. @type {(x: number, y: number) => void} */
  carry(x, y) {
    this.element.classList.add("carried");
    this.element.style.translate = `${x}px ${y}px`;
  }

  /**
   * Let go, so far from its place. If that `made` a move, it waits there for the move to show.
   * @type {(x: number, y: number, made: boolean) => void}
   */
  drop(x, y, made) {
    this.element.classList.remove("carried");
    this.element.style.translate = "";
    if (made && this.box) this.box = { ...this.box, x: this.box.x + x, y: this.box.y + y };
    const frames = { translate: [`${x}px ${y}px`, "0 0"], zIndex: [600, 600] };
    this.#return = this.element.animate(frames, { duration: 150, delay: made ? 1500 : 0, fill: "backwards" });
  }

  /**
   * @param {{duration: number, delay: number}} timing
   * @returns {boolean} Whether there was anything to turn.
   */
  turn({ duration, delay }) {
    this.element.classList.toggle("gap", this.face === GAP);
    const turning = (this.face || null) !== this.#showing;
    this.#showing = this.face || null;
    if (turning || !duration)
      for (const animation of this.#side.getAnimations()) animation.cancel();
    if (turning && duration) {
      const half = { duration: duration / 2, easing: "ease-in" };
      this.#side.animate({ rotate: ["y 0deg", "y 90deg"] }, { ...half, delay }).onfinish = () => {
        this.#draw();
        this.#side.animate({ rotate: ["y -90deg", "y 0deg"] }, { ...half, easing: "ease-out" });
      };
    } else if (!duration || !this.#side.getAnimations().length) this.#draw();
    return turning;
  }

  #draw() {
    const [face, size] = [this.#showing, this.size];
    const drawn = face === null ? "" : `${face} ${size}`;
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    set(this.element, { "data-face": face });
    this.#side.replaceChildren(
      ...(face === null ? [] : [drawFace(face, size, this.colours[face])]),
    );
  }
}

/**
 * A card that lies still, for ornament.
 * @param {string | null} face
 */
export function stillCard(face) {
  const side = h("div", { class: "side" }, face && drawFace(face, "full"));
  return h("div", { class: "card still", "data-face": face, "aria-hidden": true }, side);
}

/** Several such cards, spread out. @param {(string | null)[]} faces */
export const fan = (faces) => h("div", { class: "fan" }, faces.map(stillCard));
