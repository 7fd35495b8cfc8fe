/** The replay of a game that the server holds. */

import { ask, askForText } from "../api.js";
import { button, sheet } from "../controls.js";
import { h } from "../dom.js";
import { credentialsFor } from "../play/seating.js";
import { FACE_UP, replayTable } from "../replay/player.js";
import { botFor, botLabel, variantNamed } from "../visitor.js";
import { t } from "../words.js";
import { finishedGame } from "./notices.js";
import { mistakesAsFound } from "./review.js";

/** @import { View } from "../types.js" */

/** @type {import("../app.js").Screen} */
export async function replayScreen(signal, game, move, seat) {
  const { mine = 0 } = await finishedGame(game, signal);
  /** @type {import("../replay/player.js").Source} */
  const source = {
    route: `#/replay/${game}`,
    mine,
    views: (eyes) => load(game, eyes, signal),
    corner: button(t("Back"), `#/game/${game}`, { look: "round", symbol: "back" }),
    action: (now, near) => button(t("Play on from here"), () => playOn(now(), near()), { look: "primary forks" }),
    more: () => [shareButton(game)],
    mistakes: () => mistakesAsFound(game, signal),
  };
  return replayTable(source, signal, move, seat);
}

/** @param {string} game */
export function shareButton(game) {
  const save = async () => {
    const href = URL.createObjectURL(new Blob([await askForText(`games/${game}/page`)], { type: "text/html" }));
    h("a", { href, download: `cardgolf-${game}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  return button(t("Share as a file"), save, { symbol: "download" });
}

/** @type {(game: string, eyes: string, signal: AbortSignal) => Promise<View[]>} */
async function load(game, eyes, signal) {
  /** @type {View[]} */
  const views = [];
  for (let more = true; more; ) {
    const query = {
      since: views.at(-1)?.version ?? 0,
      [eyes === FACE_UP ? "face_up" : "seat"]: eyes === FACE_UP ? 1 : eyes,
    };
    const reply = await ask(`games/${game}/replay`, { query, signal });
    for (const frame of reply.frames)
      views.push({ ...frame, offers: [], results: reply.results.slice(0, frame.finished) });
    more = reply.more;
  }
  return views;
}

/** The game's own bot plays on, if it had one. @type {(view: View, near: number) => void} */
function playOn({ game, variant: name, version, players }, near) {
  const variant = variantNamed(name);
  const own = variant?.bots.find((each) => players.some((player) => player.name === `bot:${each}`));
  const bot = own ?? botFor(variant);
  const takeSeat = async (/** @type {number} */ seat) => {
    const forked = await ask(`games/${game}/fork`, { body: { version, seat, bot } });
    credentialsFor(forked.game).tokens = forked.tokens;
    location.hash = `#/game/${forked.game}`;
  };
  const seats = players.map(
    ({ out, label }, seat) =>
      !out && button(t("Take the place of {name}", { name: label }), () => takeSeat(seat), { look: seat === near ? "primary" : "" }),
  );
  const about = t("Choose a seat. {bot} plays the others, in a new game that earns no coin.", { bot: botLabel(bot) });
  sheet(t("Play on from here"), h("p", {}, about), seats);
}
