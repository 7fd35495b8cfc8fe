/** One profile on several devices: links, the recovery code, signing out, and being forgotten. */

import { ask } from "../api.js";
import { button, closeSheet, form, page, sheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { shareable } from "../play/invitation.js";
import { profile, syncProfile } from "../visitor.js";
import { language, t } from "../words.js";
import { notice } from "./notices.js";

/** @import { Devices } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function devicesScreen(signal) {
  const screen = h("div");
  /** @returns {Promise<HTMLElement>} */
  const reload = async () => draw(await ask("profile/devices", { signal }));
  /** @param {Devices} found */
  const draw = ({ devices, recovery }) => {
    const rows = devices.map(({ device, label, since, current }) => {
      const name = label || t("A device");
      const signOut = async () => {
        await ask("profile/sign-out", { body: { device } });
        closeSheet();
        if (current) location.hash = "#/";
        else await reload();
      };
      const warning =
        devices.length > 1 || recovery
          ? t("It loses this profile and its seats, and starts afresh.")
          : t("It is the only device, and there is no recovery code. The profile will be lost.");
      const day = since ? new Date(since).toLocaleDateString(language, { dateStyle: "medium" }) : "";
      const row = button(name, () => confirm(t("Sign out"), `${name}. ${warning}`, signOut), {
        symbol: "phone",
        detail: current ? t("This device") : day,
      });
      row.append(h("b", { class: "tag" }, t("Sign out")));
      return row;
    });
    const makeCode = () => showRecoveryCode().then(reload);
    const replaceCode = () =>
      confirm(t("Make a new code"), t("The old recovery code will stop working."), makeCode);
    return fill(
      screen,
      page(
        t("Devices"),
        "#/settings",
        h("div", { class: "list" }, rows),
        button(t("Add a device"), showLink, { look: "primary", symbol: "plus" }),
        h("h2", {}, t("Recovery code")),
        h("p", { class: "muted" }, t("It brings back your profile if you lose every device.")),
        h(
          "div",
          { class: "list" },
          recovery
            ? button(t("Make a new code"), replaceCode, { symbol: "shield" })
            : button(t("Make a code"), makeCode, { symbol: "shield" }),
          button(t("Enter a code"), askForCode, { symbol: "check" }),
        ),
        button(t("Forget me"), forget, { look: "link" }),
      ),
    );
  };
  return reload();
}

/** Where a profile link leads. It always asks, since the link's maker gets this device's games. */
export function profileLinkScreen(/** @type {AbortSignal} */ _, link = "") {
  const use = async () => {
    await syncProfile("profile/links/use", { link: decodeURIComponent(link) });
    location.replace("#/");
  };
  return notice(
    t("Use this profile here?"),
    t(
      "This device's own games and coins are added to that profile, for good. Go on only if the link or code is your own.",
    ),
    button(t("Use this profile"), use, { look: "primary" }),
  );
}

/** @type {(title: string, text: string, action: () => unknown) => unknown} */
const confirm = (title, text, action) =>
  sheet(
    title,
    h("p", {}, text),
    button(title, action, { look: "primary" }),
    button(t("Not now"), closeSheet),
  );

async function showLink() {
  const { link, address } = await ask("profile/links", { body: {} });
  sheet(
    t("Add a device"),
    h("p", {}, t("Open this link on your other device. It works once, for 15 minutes.")),
    shareable({ address }, `#/profile/${link}`),
  );
}

async function showRecoveryCode() {
  const { code } = await ask("profile/recovery", { body: {} });
  sheet(
    t("Recovery code"),
    h("p", {}, t("Write it down now, and keep it to yourself. It is shown once and works once.")),
    h("code", { class: "recovery" }, code),
  );
}

function askForCode() {
  const code = h("input", {
    type: "text",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    "aria-label": t("Recovery code"),
  });
  const go = () => (location.hash = `#/profile/${code.value.replace(/[^a-z0-9]/gi, "")}`);
  sheet(t("Enter a code"), form(t("Use this profile"), go, code));
}

function forget() {
  const text = t(
    "Your profile, coins and rating go for good, on every device. Your name stays only in the downloadable records of your games.",
  );
  confirm(t("Forget me"), text, async () => {
    await syncProfile("profile/forget", { visitor: profile.visitor });
    location.hash = "#/";
  });
}
