/** Coins, and the card backs that they buy. */

import { backImage } from "../art/backs.js";
import { icon } from "../art/icons.js";
import { button, page } from "../controls.js";
import { fill, h } from "../dom.js";
import { stillCard } from "../table/card.js";
import { choose, profile, syncProfile } from "../visitor.js";
import { language, t } from "../words.js";

/**
 * The balance, and today's reward while it is there to claim.
 * @param {() => void} changed
 */
export function purse(changed = () => {}) {
  const element = h("div", { class: "purse", "aria-live": "polite" });
  const claim = async () => {
    await syncProfile("profile/reward", { offset: -new Date().getTimezoneOffset() });
    draw();
    changed();
  };
  const draw = () =>
    fill(
      element,
      h(
        "p",
        { class: "coins" },
        icon("coin"),
        t("{count} coin|{count} coins", { count: profile.coins }),
      ),
      profile.reward > 0 &&
        button(t("Daily reward: +{coins}", { coins: profile.reward }), claim, { look: "reward" }),
    );
  return draw();
}

export function backsScreen() {
  const content = h("div", { class: "stack" });
  const draw = () => {
    const time = new Date(profile.next_reward).toLocaleTimeString(language, { timeStyle: "short" });
    fill(
      content,
      h(
        "p",
        {},
        t(
          "A rushnyk is a Ukrainian ceremonial cloth of white linen, embroidered in red and black cross-stitch. These backs follow its ornaments.",
        ),
      ),
      h(
        "div",
        { class: "panel stack" },
        purse(draw),
        h(
          "p",
          { class: "muted" },
          t("You get coins each day and for each win. They never affect play."),
          " ",
          !profile.reward && t("The next reward comes at {time}.", { time }),
        ),
      ),
      h(
        "div",
        { class: "backs" },
        Object.keys(profile.prices).map((back) => offer(back, draw)),
      ),
    );
  };
  draw();
  return page(t("Card backs"), "#/", content);
}

/**
 * @param {string} back
 * @param {() => void} changed
 */
function offer(back, changed) {
  const names = {
    rushnyk: t("Rosette"),
    kalyna: t("Kalyna berries"),
    stars: t("Field of stars"),
    tree: t("Tree of life"),
  };
  const card = stillCard(null);
  card.style.setProperty("--back", backImage(back));
  const count = profile.prices[back];
  const buy = () =>
    syncProfile("profile/backs", { back })
      .catch(async (error) => {
        await syncProfile();
        throw error;
      })
      .finally(changed);
  const action =
    back === profile.back
      ? h("p", { class: "state" }, icon("check"), t("In use"))
      : profile.backs.includes(back)
        ? button(t("Use"), () => choose("back", back).then(changed))
        : count > profile.coins
          ? h(
              "p",
              { class: "state coins" },
              icon("coin"),
              t("{count} coin|{count} coins", { count }),
            )
          : button(t("Buy for {count} coin|Buy for {count} coins", { count }), buy, {
              look: "primary",
            });
  return h(
    "section",
    { class: "panel stack", "data-back": back },
    card,
    h("h3", {}, names[/** @type {keyof names} */ (back)] ?? back),
    action,
  );
}
