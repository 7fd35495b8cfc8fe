/**
 * A browser opens six connections to a server, for all its tabs together, and a stream holds one.
 * So only the tabs that were used last keep theirs. Web Locks would not work over plain HTTP.
 */

const STREAMS = 3;

export class StreamPermit extends EventTarget {
  /** The tabs that have claimed a stream since this one did. */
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
      channel.postMessage(tab);
      this.#later.clear();
      this.#grant(true);
    };
    channel.onmessage = ({ data }) => this.#later.add(data).size >= STREAMS && this.#grant(false);
    for (const type of ["focus", "pointerdown", "keydown", "visibilitychange"])
      addEventListener(type, () => (this.#later.size || !this.#granted) && claim(), { signal });
    // A frozen tab could not hear the others.
    document.addEventListener("freeze", () => this.#grant(false), { signal });
    signal.addEventListener("abort", () => channel.close());
    channel.postMessage(tab);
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
