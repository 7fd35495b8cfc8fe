/** The findings of a check, and a place to paste what a player has kept. */

import { icon } from "../art/icons.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";

const SYMBOLS = /** @type {const} */ ({ proved: "check", failed: "close", unchecked: "dash" });

/**
 * @param {(kept: string) => ReturnType<typeof import("./check.js").check>} check
 * @param {import("../dom.js").Child[]} notes To follow the verdict.
 */
export function report(check, ...notes) {
  const [verdict, list] = [h("div", { class: "verdict" }), h("ul", { class: "list findings", "aria-live": "polite" })];
  const kept = h("input", { autocomplete: "off", spellcheck: "false", maxlength: 400 });
  const words = { proved: t("Proved"), failed: t("Failed"), unchecked: t("Not checked") };
  const draw = () => {
    const { status, summary, findings } = check(kept.value);
    verdict.dataset.status = status;
    fill(verdict, h("span", { class: "medal" }, icon(status === "proved" ? "shield" : SYMBOLS[status])), h("h2", {}, summary), notes);
    const lines = findings.map(({ topic, status: its, text }) =>
      h(
        "li",
        { "data-topic": topic, "data-status": its },
        h("span", { class: "medal", role: "img", "aria-label": words[its] }, icon(SYMBOLS[its])),
        text,
      ),
    );
    fill(list, lines);
  };
  kept.onchange = kept.onpaste = () => setTimeout(draw);
  draw();
  return [verdict, list, h("label", { class: "stack" }, t("Paste a commitment or a receipt that you kept"), kept)];
}
