/** Work that makes a game or takes a seat. If a reply is lost, the next try sends the same again. */

import { isTransient } from "../api.js";
import { toHex } from "../proof/sha256.js";

/** @typedef {{key: string, body: object}} Sent */

/** @type {Map<string, Sent>} */
const unsettled = new Map();

/**
 * @template Result
 * @param {unknown[]} what Tells this piece of work from any other.
 * @param {() => object} body Asked only for the first try.
 * @param {(sent: Sent) => Promise<Result>} work
 */
export async function once(what, body, work) {
  const id = JSON.stringify(what);
  const key = toHex(crypto.getRandomValues(new Uint8Array(16)));
  const sent = unsettled.get(id) ?? { key, body: body() };
  unsettled.delete(id);
  try {
    return await work(sent);
  } catch (error) {
    if (isTransient(error)) unsettled.set(id, sent);
    throw error;
  }
}
