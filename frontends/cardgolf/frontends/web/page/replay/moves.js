/** A replay's moves by round, to jump to, with the review's mistakes marked. */

import { Refusal } from "../api.js";
import { attempt } from "../controls.js";
import { fill, h, set } from "../dom.js";
import { t } from "../words.js";

/** @import { Scene } from "../table/scene.js" */

export class MoveList {
  element = h("nav", { class: "moves", "aria-label": t("Moves") });
  /** By version. @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {number[]} */
  #mistakes = [];
  #picked;

  /**
   * @param {Scene[]} scenes
   * @param {import("./player.js").Source["mistakes"]} mistakes Asked for once the list is in sight.
   * @param {(version: number) => void} picked
   */
  constructor(scenes, mistakes, picked) {
    this.#picked = picked;
    this.fill(scenes);
    const watcher = new IntersectionObserver((entries) => {
      if (!mistakes || !entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      attempt(() => this.#follow(mistakes()));
    });
    watcher.observe(this.element);
  }

  /** @param {Scene[]} scenes */
  fill(scenes) {
    const moves = scenes.filter(({ kind, view }) => kind === "move" && view.last.type !== "seated");
    this.#rows.clear();
    const rows = moves.flatMap(({ round, told, view: { version } }, n) => {
      const row = h("button", { type: "button", onclick: () => this.#picked(version) }, h("b", {}, version), h("span", {}, told.join(" ")));
      this.#rows.set(version, row);
      return [round !== moves[n - 1]?.round && h("h3", {}, t("Round {round}", { round })), row];
    });
    fill(this.element, rows);
    this.#mark();
  }

  /** @param {number} version */
  point(version) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const row = this.#rows.get(version);
    if (row) set(row, { "aria-current": true }).scrollIntoView({ block: "nearest" });
  }

  /** The list does without marks if no review can be had. @param {AsyncIterable<{version: number}[]>} found */
  async #follow(found) {
    try {
      for await (const mistakes of found) {
        this.#mistakes = mistakes.map(({ version }) => version);
        this.#mark();
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  #mark() {
    for (const row of this.#mistakes.flatMap((version) => this.#rows.get(version) ?? []))
      if (!row.querySelector(".tag")) row.append(h("b", { class: "tag" }, t("Mistake")));
  }
}
