/** One profile on several devices: links, the recovery code, and signing out. */

import { ask, isForbidden, sleep, unlessTransient } from "../api.js";
import { attempt, button, closeSheet, confirm, form, leaveFor, page, sheet, toast } from "../controls.js";
import { fill, h } from "../dom.js";
import { shareable } from "../play/invitation.js";
import { profile, syncProfile } from "../visitor.js";
import { language, t } from "../words.js";
import { notice } from "./notices.js";

/** @import { Devices, Holdings, Merger } from "../types.js" */

const POLL = 2000;

/** @type {import("../app.js").Screen} */
export async function devicesScreen(signal) {
  const screen = h("div");
  /** @returns {Promise<HTMLElement>} */
  const reload = async () => draw(await ask("profile/devices", { signal }));
  /** @param {Devices} found */
  const draw = (found) => {
    const { devices, recovery } = found;
    const rows = devices.map(({ device, label, since, current, recovery: madeCode }) => {
      const name = label || t("A device");
      const signOut = async () => {
        await ask("profile/sign-out", { body: { device } });
        closeSheet();
        if (current) return leaveFor("#/", t("This device is signed out."));
        await reload();
        if (endsCode) confirm(t("Make a new code"), t("You now have no recovery code."), makeCode);
      };
      const endsCode = madeCode && !current;
      const warning = [
        devices.length > 1 || recovery
          ? t("It starts afresh. All its games, seats and coins stay with the profile.")
          : t("It is the only device, and there is no recovery code. The profile will be lost."),
        endsCode ? t("The recovery code was made on it, and will stop working.") : "",
      ].join(" ");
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
        button(t("Add a device"), () => showLink(found, reload, signal), {
          look: "primary",
          symbol: "plus",
        }),
        h("h2", {}, t("Recovery code")),
        h("p", { class: "muted" }, t("It brings back your profile if you lose every device.")),
        h(
          "div",
          { class: "list" },
          recovery
            ? button(t("Make a new code"), replaceCode, { symbol: "shield" })
            : button(t("Make a code"), makeCode, { symbol: "shield" }),
          button(t("Enter a code"), () => askForCode(reload, signal), { symbol: "check" }),
        ),
      ),
    );
  };
  return reload();
}

/** Where a profile link leads. @type {import("../app.js").Screen} */
export async function profileLinkScreen(signal, encoded = "") {
  const link = decodeURIComponent(encoded);
  const use = async () => {
    await syncProfile("profile/links/use", { link });
    leaveFor("#/", welcome());
  };
  try {
    const text = await consequences(link, signal);
    return notice(t("Use this profile here?"), text, button(t("Use this profile"), use, { look: "primary" }));
  } catch (error) {
    if (!isForbidden(error)) throw error;
    return notice(
      t("This link does not work"),
      `${error.message} ${t("Make a new link on your other device, or enter your recovery code.")}`,
      button(t("Devices and recovery"), "#/devices", { look: "primary" }),
    );
  }
}

const welcome = () => t("Welcome back, {name}.", { name: profile.name });

/** What a link or a code would do to this device. @type {(link: string, signal: AbortSignal) => Promise<string>} */
async function consequences(link, signal) {
  /** @type {Merger} */
  const { theirs, own } = await ask("profile/links/check", { body: { link }, signal });
  if (!own) return t("This device has that profile already.");
  if (!own.games && !own.coins && profile.backs.length < 2)
    return t("This device gets the profile {theirs}.", { theirs: described(theirs) });
  return t(
    "This device's profile, {own}, is added to the profile {theirs}, for good. Go on only if both are yours.",
    { own: described(own), theirs: described(theirs) },
  );
}

/** @param {Holdings} holdings */
function described({ name, games, coins }) {
  const counts = [
    t("{count} game|{count} games", { count: games }),
    t("{count} coin|{count} coins", { count: coins }),
  ];
  return `${name} (${counts.join(", ")})`;
}

/**
 * @param {Devices} before
 * @param {() => unknown} closed Called once the link has been used, or put away.
 * @param {AbortSignal} signal
 */
async function showLink(before, closed, signal) {
  const { link, address } = await ask("profile/links", { body: {} });
  const dialog = sheet(
    t("Add a device"),
    h("p", {}, t("Open this link on your other device. It works once, for 15 minutes.")),
    shareable({ address }, `#/profile/${link}`),
  );
  attempt(async () => {
    for (; dialog.open; await sleep(POLL, signal)) {
      const now = await ask("profile/devices", { signal }).catch(unlessTransient);
      if (now?.devices.length > before.devices.length) dialog.close();
    }
    await closed();
  });
}

async function showRecoveryCode() {
  const { code } = await ask("profile/recovery", { body: {} });
  sheet(
    t("Recovery code"),
    h("p", {}, t("Write it down now, and keep it to yourself. It is shown once and works once.")),
    h("code", { class: "recovery" }, code),
  );
}

/**
 * @param {() => unknown} used
 * @param {AbortSignal} signal
 */
function askForCode(used, signal) {
  const code = h("input", {
    type: "text",
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-label": t("Recovery code"),
  });
  const use = async () => {
    await syncProfile("profile/links/use", { link: code.value });
    closeSheet();
    await used();
    toast(`${welcome()} ${t("That code is used up, so make a new one.")}`);
  };
  const check = async () => confirm(t("Use this profile"), await consequences(code.value, signal), use);
  sheet(t("Enter a code"), form(t("Check the code"), check, code));
}
