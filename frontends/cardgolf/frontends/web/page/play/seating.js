/** Starting a game and sitting down at one, always in the way that the proof needs. */

import { ask, isTransient } from "../api.js";
import { seenLog } from "../proof/seen-log.js";
import { once } from "./once.js";

/** @import { Access } from "../types.js" */
/** @typedef {Pick<Access, "tokens" | "names" | "invite">} Credentials */

/** What the server gave this page, for a browser that keeps no cookie. @type {Map<string, Credentials>} */
const credentials = new Map();

/** @param {string} game */
export function credentialsFor(game) {
  const held = credentials.get(game) ?? { tokens: [], names: [], invite: null };
  credentials.set(game, held);
  return held;
}

/** @param {string} game */
export const dropCredentials = (game) => credentials.delete(game);

/**
 * @param {string} game
 * @param {Access} access What the server knows this visitor to have.
 * @returns {Access}
 */
export function withCredentials(game, access) {
  const held = credentialsFor(game);
  return {
    ...access,
    tokens: access.tokens.map((token, seat) => token ?? held.tokens[seat] ?? null),
    names: access.names.map((name, seat) => name ?? held.names[seat] ?? null),
    invite: access.invite ?? held.invite,
  };
}

/**
 * Take a seat for each name, adding entropy only after seeing the commitment.
 * @param {string} game
 * @param {string} invite
 * @param {string[]} names Of the people at this device. Whoever sits already keeps that seat.
 */
export async function sitDown(game, invite, names) {
  const seen = seenLog(game);
  const { tokens } = withCredentials(game, await ask(`games/${game}/access`));
  for (const [person, name] of [...names.entries()].slice(tokens.filter(Boolean).length)) {
    const { view } = await ask(`games/${game}`);
    seen.saw(view);
    const body = () => ({ invite, name, person, entropy: seen.entropy(view.commitment) });
    const { seat, token } = await once([game, person], body, (sent) =>
      ask(`games/${game}/seats`, sent),
    );
    [credentialsFor(game).tokens[seat], credentialsFor(game).names[seat]] = [token, name];
  }
}

/**
 * @param {string} variant
 * @param {import("../screens/house-rules.js").Options} options
 * @param {(string | null)[]} seats `bot:NAME`, or null for a person.
 * @param {string[]} names Of the people at this device.
 * @param {{listed?: boolean, clock?: number | null}} room
 */
export async function startGame(variant, options, seats, names, room = {}) {
  const body = { variant, seats, options, ...room };
  const start = async (/** @type {import("./once.js").Sent} */ sent) => {
    const { game, invite } = await ask("games", sent);
    credentialsFor(game).invite = invite;
    await sitDown(game, invite, names).catch(async (error) => {
      // Nobody has seen this table, so it must not be left behind.
      if (!isTransient(error)) await ask(`games/${game}/cancel`, { body: {} }).catch(() => {});
      throw error;
    });
    location.hash = `#/game/${game}`;
  };
  await once([body, names], () => body, start);
}

/**
 * @param {string} finished
 * @param {Access} access
 */
export async function rematch(finished, { tokens, names }) {
  const next = await ask(`games/${finished}/rematch`, { body: {}, token: tokens.find(Boolean) });
  await sitDown(
    next.game,
    next.invite,
    names.flatMap((name) => name ?? []),
  );
  location.hash = `#/game/${next.game}`;
}
