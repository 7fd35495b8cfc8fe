/** The visitor's preferences. Each change is kept at once. */

import { backend } from "../api.js";
import {
  attempt,
  button,
  confirm,
  field,
  leaveFor,
  nameInput,
  page,
  select,
  toggle,
} from "../controls.js";
import { fill, h } from "../dom.js";
import {
  botFor,
  botLabel,
  choose,
  preferredVariant,
  profile,
  syncProfile,
  variants,
} from "../visitor.js";
import { language, LANGUAGES, t } from "../words.js";
import { houseRulesForm } from "./house-rules.js";

/** @type {import("../app.js").Screen} */
export function settingsScreen(_, game) {
  const screen = h("div");
  const draw = () => {
    const variant = preferredVariant();
    /** @type {(key: string, label: string, choices: [string, string][], chosen: string) => HTMLElement} */
    const choice = (key, label, choices, chosen) => {
      const control = select(choices, chosen, async (value) => {
        await choose(key, value);
        if (!["game", "language"].includes(key)) return;
        draw();
        document.getElementById(key)?.focus();
      });
      return field(label, Object.assign(control, { id: key }));
    };
    const name = nameInput(profile.name);
    name.onchange = () =>
      attempt(() => choose("name", name.value).finally(() => (name.value = profile.name)));
    const paces = { slow: t("Slow"), normal: t("Normal"), fast: t("Fast"), instant: t("Instant") };
    const themes = { auto: t("Automatic"), light: t("Light"), dark: t("Dark") };
    return fill(
      screen,
      page(
        t("Settings"),
        game ? `#/game/${game}` : "#/",
        h(
          "div",
          { class: "list" },
          field(t("Your name"), name),
          choice(
            "language",
            t("Language"),
            Object.entries({ auto: t("Automatic"), ...LANGUAGES }),
            profile.language,
          ),
          choice("theme", t("Appearance"), Object.entries(themes), profile.theme),
        ),
        language !== "en" && h("p", { class: "note" }, t("This language is model-translated.")),
        !backend.onDevice && button(t("Devices and recovery"), "#/devices", { symbol: "phone" }),
        h("h2", {}, t("At the table")),
        h(
          "div",
          { class: "list" },
          choice(
            "game",
            t("Game"),
            variants.map(({ name, title }) => [name, title]),
            variant.name,
          ),
          choice(
            "bot",
            t("Opponent"),
            variant.bots.map((bot) => [bot, botLabel(bot)]),
            botFor(variant),
          ),
          choice("pace", t("Pace"), Object.entries(paces), profile.pace),
          field(
            t("Tap twice to confirm a move"),
            toggle(profile.confirm, (on) => choose("confirm", on)),
          ),
          field(
            t("A sound when it is your turn"),
            toggle(profile.sound, (on) => choose("sound", on)),
          ),
        ),
        h("h2", {}, t("House rules"), h("small", {}, variant.title)),
        houseRulesForm(variant).element,
        h("p", { class: "note" }, t("House rules apply from the next game.")),
        backend.sections.settings?.() ??
          h("p", { class: "note" }, t("Your visitor id: {id}", { id: profile.visitor })),
        !backend.onDevice && button(t("Forget me"), askToForget, { look: "link" }),
      ),
    );
  };
  return draw();
}

function askToForget() {
  const text = t(
    "Your profile, coins and rating go for good, on every device. Your name stays in the records of your games, which only their players can download, and in the server's own store.",
  );
  confirm(t("Forget me"), text, async () => {
    await syncProfile("profile/forget", { visitor: profile.visitor });
    leaveFor("#/", t("Your profile is forgotten."));
  });
}
