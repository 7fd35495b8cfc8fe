/** One tab runs the engine. Another waits until that one is closed, or takes over when asked to. */

import { NAME } from "./places.js";

/**
 * Resolves once this tab has the lock. A tab that loses it starts again, and then waits.
 * @param {(takeOver: () => void) => void} mustWait
 * @returns {Promise<void>}
 */
export function becomeTheOnlyTab(mustWait) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const hold = () => {
      resolve();
      return new Promise(() => {});
    };
    const lost = () => location.reload();
    const takeOver = () => {
      waiting.abort();
      navigator.locks.request(NAME, { steal: true }, hold).catch(lost);
    };
    // After a reload, the page that was here before may take a moment to let go.
    const patience = setTimeout(() => mustWait(takeOver), 500);
    const granted = () => {
      clearTimeout(patience);
      return hold();
    };
    navigator.locks.request(NAME, { signal: waiting.signal }, granted).catch((error) => {
      clearTimeout(patience);
      // A browser that keeps no data for this site has no locks for it, and needs none.
      if (error.name === "SecurityError") resolve();
      else if (!waiting.signal.aborted) lost();
    });
  });
}
