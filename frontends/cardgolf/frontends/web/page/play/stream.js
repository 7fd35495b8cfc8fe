/** Every version of a game, in order, across lost connections and restarts. */

import { ask, isTransient, request, sleep } from "../api.js";
import { StreamPermit } from "./tabs.js";

/** @import { LeanView, View } from "../types.js" */

const RETRY = 1000;
/** How often a tab that may hold no stream asks whether the game has moved. */
const POLL = 2000;
/** The server says something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE = 40_000;
/** A phone whose tab was hidden for longer than this may have slept, and lost the connection. */
const NAP = 5000;

/**
 * @param {View} from The view that the caller has.
 * @param {string | null} token
 * @param {(connected: boolean) => void} connection
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<View>} Until the game is over.
 */
export async function* viewsAfter(from, token, connection, signal) {
  if (from.over) return;
  const permit = new StreamPermit(signal);
  let latest = from;
  while (!latest.over) {
    signal.throwIfAborted();
    const line = new AbortController();
    const hangUp = () => line.abort();
    let redialling = false;
    const redial = () => {
      redialling = true;
      hangUp();
    };
    const { granted } = permit;
    const call = { token, signal: line.signal };
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    permit.addEventListener("change", redial, { signal: line.signal });
    whenBack(redial, line.signal);
    let watchdog = setTimeout(hangUp, SILENCE);
    try {
      // Without the permit, a stream is open only for as long as it takes to catch up.
      const until = granted ? Infinity : (await ask(`games/${from.game}`, call)).view.version;
      if (until <= latest.version) {
        connection(true);
        await sleep(POLL, line.signal);
        continue;
      }
      const query = { since: latest.version, lean: 1 };
      const { body, status } = await request(`games/${from.game}/stream`, { ...call, query });
      connection(true);
      if (status === 204) return;
      for await (const text of lines(body)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE);
        if (text.startsWith("data:"))
          yield (latest = withResults(JSON.parse(text.slice(5)), latest));
        if (latest.version >= until) break;
      }
      if (latest.over || latest.version >= until) continue;
    } catch (error) {
      if (!isTransient(error) && !line.signal.aborted) throw error;
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    signal.throwIfAborted();
    if (redialling) continue;
    connection(false);
    await sleep(RETRY, signal);
  }
}

/**
 * Listen for the moments at which a connection may have died without a word.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
function whenBack(listener, signal) {
  let since = Date.now();
  const toggled = () => {
    if (!document.hidden && Date.now() - since > NAP) listener();
    since = Date.now();
  };
  addEventListener("visibilitychange", toggled, { signal });
  addEventListener("online", listener, { signal });
}

/** A lean view has only its own showdowns. @type {(lean: LeanView, before: View) => View} */
const withResults = (lean, { results }) => ({
  ...lean,
  results: [...results, ...lean.steps.flatMap((step) => step.result ?? [])],
});

/**
 * The whole lines of a stream, until it ends or breaks.
 * @param {ReadableStream<BufferSource> | null} body
 */
async function* lines(body) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) return;
    const whole = (partial + chunk.value).split("\n");
    partial = whole.pop() ?? "";
    yield* whole;
  }
}
