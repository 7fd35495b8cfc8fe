/** A name, before someone's first game with strangers. */

import { field, form, nameInput, sheet } from "../controls.js";
import { h } from "../dom.js";
import { choose, profile } from "../visitor.js";
import { t } from "../words.js";

/** Go on at once if the visitor has chosen a name, and else ask for one first. @param {() => Promise<void>} onward */
export async function withName(onward) {
  if (profile.named) return onward();
  const name = nameInput("");
  const save = () => choose("name", name.value).then(onward);
  sheet(
    t("What shall the others call you?"),
    form(t("Take a seat"), save, h("div", { class: "list" }, field(t("Your name"), name))),
  );
  name.focus();
}
