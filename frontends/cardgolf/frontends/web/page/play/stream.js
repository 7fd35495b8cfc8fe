/** Every version of a game and its news, in order, across lost connections and restarts. */

import { isTransient, request, sleep } from "../api.js";
import { StreamPermit } from "./tabs.js";

/** @import { LeanView, News, View } from "../types.js" */

const RETRY = 1000;
/** How often a tab that may hold no stream catches up. */
const POLL = 2000;
/** The server says something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE = 40_000;
/** A phone whose tab was hidden for longer than this may have slept, and lost the connection. */
const NAP = 5000;

/**
 * @param {View} from The view that the caller has.
 * @param {string | null} token
 * @param {(connected: boolean) => void} connection
 * @param {() => boolean} wanted Whether anything more is worth hearing just now.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<View | News>}
 */
export async function* follow(from, token, connection, wanted, signal) {
  let [latest, permit] = [from, /** @type {StreamPermit | undefined} */ (undefined)];
  for (;;) {
    while (!wanted()) await sleep(RETRY, signal);
    signal.throwIfAborted();
    permit ??= new StreamPermit(signal);
    const line = new AbortController();
    const hangUp = () => line.abort();
    let onPurpose = false;
    const redial = () => {
      onPurpose = true;
      hangUp();
    };
    const { granted } = permit;
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    permit.addEventListener("change", redial, { signal: line.signal });
    whenBack(redial, line.signal);
    let watchdog = setTimeout(hangUp, SILENCE);
    let until = Infinity;
    try {
      const query = { since: latest.version, lean: 1, news: 1 };
      const call = { token, query, signal: line.signal };
      const { body } = await request(`games/${from.game}/stream`, call);
      connection(true);
      for await (const text of lines(body)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE);
        if (!text.startsWith("data:")) continue;
        const told = JSON.parse(text.slice(5));
        // Without the permit, a stream is open only for as long as it takes to catch up.
        if (!("access" in told)) yield (latest = withResults(told, latest));
        else {
          if (!granted) until = Math.min(until, told.version);
          yield told;
        }
        onPurpose ||= latest.version >= until || !wanted();
        if (onPurpose) break;
      }
    } catch (error) {
      if (!isTransient(error) && !line.signal.aborted) throw error;
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    signal.throwIfAborted();
    if (!onPurpose) connection(false);
    await sleep(latest.version >= until ? POLL : onPurpose ? 0 : RETRY, signal);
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
