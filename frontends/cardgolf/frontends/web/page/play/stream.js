/** Every version of a game, in order, across lost connections and restarts. */

import { isTransient, request, sleep } from "../api.js";

/** @import { LeanView, View } from "../types.js" */

const RETRY = 1000;
/** The server says something every 15 seconds, so a longer silence is a dead connection. */
const SILENCE = 40_000;

/**
 * @param {View} from The view that the caller has.
 * @param {string | null} token
 * @param {(connected: boolean) => void} connection
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<View>} Until the game is over.
 */
export async function* viewsAfter(from, token, connection, signal) {
  let latest = from;
  while (!latest.over) {
    const line = new AbortController();
    const hangUp = () => line.abort();
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    let watchdog = setTimeout(hangUp, SILENCE);
    try {
      const query = { since: latest.version, lean: 1 };
      const { body, status } = await request(`games/${from.game}/stream`, {
        token,
        query,
        signal: line.signal,
      });
      connection(true);
      if (status === 204) return;
      for await (const text of lines(body)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE);
        if (text.startsWith("data:"))
          yield (latest = withResults(JSON.parse(text.slice(5)), latest));
      }
    } catch (error) {
      if (!isTransient(error) && !line.signal.aborted) throw error;
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    signal.throwIfAborted();
    if (latest.over) return;
    connection(false);
    await sleep(RETRY, signal);
  }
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
