/** Talking to the server. */

import { language, t } from "./words.js";

/**
 * @typedef {object} Call
 * @property {object} [body]
 * @property {string | null} [token]
 * @property {Record<string, string | number>} [query]
 * @property {AbortSignal} [signal]
 * @property {string} [key] An `Idempotency-Key`.
 * @property {() => boolean} [arrived] Whether the stream has shown that the server got the request.
 *   If so, its reply may wait for the bots for any length of time.
 */

/** How long a reply may take to begin. */
const PROMPT = 15_000;
/** How long it may wait for bots, and how long it may take to download. */
const SLOW = 120_000;

/** What answers the page: a server, unless the offline app puts its own engine here. */
export const backend = {
  /** @type {(url: string, init: RequestInit) => Promise<Response>} */
  fetch: (url, init) => fetch(url, init),
  /** Whether this device deals, so that no other can join or watch. */
  onDevice: false,
  /** What the back end adds to a screen. @type {{home?: () => Node, settings?: () => Node}} */
  sections: {},
};

export class Refusal extends Error {
  /**
   * @param {string} code The server's, or `unreachable`.
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const unreachable = () => new Refusal("unreachable", t("The server cannot be reached."));

/**
 * The server words a refusal in the page's language. Those that it words for programs are replaced.
 * @param {{code: string, message: string}} error
 */
function explain({ code, message }) {
  if (["stale_version", "not_your_turn"].includes(code)) return t("The game has moved on.");
  return code === "too_many" ? t("The server is busy. Try again in a minute.") : message;
}

/**
 * A request with a `body` is a POST.
 * @param {string} path What follows `/api/`.
 * @param {Call} call
 */
export async function request(path, { body, token, query, signal, key } = {}) {
  const url = `api/${path}?${new URLSearchParams({ lang: language, ...query })}`;
  const init = {
    method: body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal,
  };
  const response = await backend.fetch(url, { ...init, cache: "no-store" }).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  const reply = await response?.json().catch(() => null);
  throw reply?.error ? new Refusal(reply.error.code, explain(reply.error)) : unreachable();
}

/** @type {(path: string, call?: Call) => Promise<any>} */
export const ask = (path, call) => wholeReply("json", path, call);
/** @type {(path: string, call?: Call) => Promise<string>} */
export const askForText = (path, call) => wholeReply("text", path, call);

/**
 * Whatever acts on a game waits for its bots, and so does its current view.
 * @type {(path: string, call: Call) => boolean}
 */
const waitsForBots = (path, { body, query }) =>
  body ? path.startsWith("games") : /^games\/[^/]+$/.test(path) && !query?.version;

/**
 * A reply that is cut off or overdue counts as none. The offline app's are never overdue, since
 * its engine loses none and may be starting.
 * @param {"json" | "text"} format
 * @param {string} path
 * @param {Call} call
 */
async function wholeReply(format, path, call = {}) {
  const { signal, arrived } = call;
  signal?.throwIfAborted();
  const line = new AbortController();
  const hangUp = () => line.abort(signal?.reason ?? unreachable());
  const overdue = () => backend.onDevice || arrived?.() || hangUp();
  signal?.addEventListener("abort", hangUp);
  let deadline = setTimeout(overdue, !arrived && waitsForBots(path, call) ? SLOW : PROMPT);
  try {
    const response = await request(path, { ...call, signal: line.signal });
    clearTimeout(deadline);
    deadline = setTimeout(overdue, SLOW);
    const reply = await response[format]().catch(() => null);
    line.signal.throwIfAborted();
    if (reply === null) throw unreachable();
    return reply;
  } finally {
    clearTimeout(deadline);
    signal?.removeEventListener("abort", hangUp);
  }
}

/**
 * Wait, unless the screen is left first.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function sleep(milliseconds, signal) {
  if (milliseconds > 0 && !signal.aborted)
    await new Promise((resolve) => {
      const wake = () => resolve(signal.removeEventListener("abort", wake));
      signal.addEventListener("abort", wake);
      setTimeout(wake, milliseconds);
    });
  signal.throwIfAborted();
}

/** Whether trying again may help. @param {unknown} error */
export const isTransient = (error) =>
  error instanceof Refusal && ["unreachable", "store_error", "too_many", "busy"].includes(error.code);

/** @type {(error: unknown) => error is Refusal} */
export const isForbidden = (error) => error instanceof Refusal && error.code === "forbidden";

/** For a poll, which the next one makes good. @param {unknown} error */
export function unlessTransient(error) {
  if (!isTransient(error)) throw error;
  return null;
}
