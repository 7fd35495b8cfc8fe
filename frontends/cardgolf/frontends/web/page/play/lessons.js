/** Teaching each gesture once, when it is first needed. All that it knows is the view's offers. */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { recall, remember } from "../remembered.js";
import { capital, t } from "../words.js";

/** @import { Offer, Tap, View } from "../types.js" */

/** More would hide the table. The others wait for a later turn. */
const AT_ONCE = 3;

/**
 * @param {View} view
 * @param {string} learner Tells apart the people who share this device.
 * @returns {{element: HTMLElement, learn: () => void} | null}
 */
export function lessonFor(view, learner) {
  const key = `taught:${view.variant}:${learner}`;
  const taught = recall(key)?.split("\n") ?? [];
  const fresh = [...gestures(view)].filter(([name]) => !taught.includes(name)).slice(0, AT_ONCE);
  if (!fresh.length) return null;
  const learn = () => {
    remember(key, [...taught, ...fresh.map(([name]) => name)].join("\n"));
    element.remove();
  };
  const element = h(
    "div",
    { class: "coach", role: "note" },
    h(
      "div",
      {},
      fresh.map(([, offers]) => explained(view, offers)),
      h("small", {}, t("A move cannot be undone.")),
    ),
    button(t("Got it"), learn, { look: "round", symbol: "check" }),
  );
  return { element, learn };
}

/**
 * Offers with the same verb, made by taps in the same kinds of place, are one gesture. A button
 * says what it does, so it is taught only where it may end a look at cards.
 * @param {View} view
 */
function gestures(view) {
  const looking =
    view.private &&
    view.offers.length === 1 &&
    view.zones.some((zone) => zone.kind === "grid" && zone.cards.some(Boolean));
  /** @type {Map<string, Offer[]>} */
  const found = new Map();
  for (const offer of view.offers.filter(({ taps }) => taps.length || looking)) {
    const name = [offer.move.split(" ")[0], ...new Set(offer.taps.map((tap) => place(view, tap).id))];
    found.set(name.join(" "), [...(found.get(name.join(" ")) ?? []), offer]);
  }
  return found;
}

/**
 * @param {View} view
 * @param {Tap} tap
 */
function place({ zones, seat, layout }, tap) {
  const zone = zones.find((each) => each.zone === tap.zone);
  if (zone && layout?.flat().includes(zone.zone) && zone.cards.at(-1) !== null)
    return { id: "laid out", text: t("a card or a place that glows") };
  if (!zone || zone.seat === null || tap.slot === null)
    return { id: zone?.name, text: t("“{zone}”", { zone: capital(zone?.label ?? tap.zone) }) };
  return zone.seat === seat
    ? { id: `own-${zone.name}`, text: t("one of your cards") }
    : { id: `other-${zone.name}`, text: t("another player's card") };
}

/**
 * @param {View} view
 * @param {Offer[]} offers Of one gesture.
 */
function explained(view, [first, ...others]) {
  const { label: move, taps } = first;
  if (!taps.length)
    return h(
      "p",
      {},
      t("This may be your only look. Remember the cards before you tap “{move}”.", { move }),
    );
  const target = taps
    .filter((tap, n) => !first.any_order || taps.findIndex(({ zone }) => zone === tap.zone) === n)
    .map((tap) => place(view, tap).text)
    .reduce((text, second) => t("{first}, then {second}", { first: text, second }));
  const { choose } = first;
  const effect = others.length ? t("{move}, for example.", { move }) : `${move}.`;
  const several = choose > 1 && ` ${t("Choose {choose}, and then confirm.", { choose })}`;
  return h("p", {}, h("b", {}, t("Tap {target}:", { target })), " ", effect, several);
}
