/**
 * A browser opens six connections to a server, for all its tabs together, and a stream holds one.
 * So only the tabs that were used last keep theirs. Web Locks would not work over plain HTTP.
 */

const STREAMS = 3;

export class StreamPermit extends EventTarget {
  /** The tabs that have claimed a stream since this one did, and have not left their game. */
  #later = new Set();
  #granted = true;

  /**
   * It sends `change` whenever `granted` changes.
   * @param {AbortSignal} signal
   */
  constructor(signal) {
    super();
    const [channel, tab] = [new BroadcastChannel("streams"), Math.random()];
    const claim = () => {
      if (document.hidden) return;
      channel.postMessage({ tab });
      this.#later.clear();
      this.#grant(true);
    };
    const leave = () => channel.postMessage({ tab, left: true });
    channel.onmessage = ({ data }) => {
      if (data.left) this.#later.delete(data.tab);
      else if (this.#later.add(data.tab).size >= STREAMS) this.#grant(false);
    };
    for (const type of ["focus", "pointerdown", "keydown", "visibilitychange"])
      addEventListener(type, () => (this.#later.size || !this.#granted) && claim(), { signal });
    // A frozen tab could not hear the others.
    document.addEventListener("freeze", () => this.#grant(false), { signal });
    addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      leave();
      channel.close();
    });
    channel.postMessage({ tab });
  }

  get granted() {
    return this.#granted;
  }

  /** @param {boolean} granted */
  #grant(granted) {
    if (granted === this.#granted) return;
    this.#granted = granted;
    this.dispatchEvent(new Event("change"));
  }
}
