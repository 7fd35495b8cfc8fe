/** Saying that it is your turn: in the tab's title, and with two soft notes. */

import { profile } from "../visitor.js";
import { t } from "../words.js";

/** @type {AudioContext | undefined} */
let audio;

// A browser lets a page make sound only after a gesture.
addEventListener("click", () => {
  if (profile.sound) audio ??= new AudioContext();
  resume();
});
document.addEventListener("visibilitychange", () => document.hidden || resume());

/** Safari stops the sound of a page that is hidden, and may refuse it again until the next tap. */
function resume() {
  if (audio && audio.state !== "running") audio.resume().catch(() => {});
}

/**
 * @param {string} title
 * @returns {(mine: boolean, remote: boolean) => void} To be told whenever the turn may have changed.
 */
export function callPlayer(title) {
  let called = true;
  return (mine, remote) => {
    document.title = `${mine ? `● ${t("Your turn")} · ` : ""}${title} · Cardgolf`;
    if (mine && !called && (remote || document.hidden)) chime();
    called = mine;
  };
}

function chime() {
  // Notes given to a stopped context would all sound later, when it is resumed.
  if (audio?.state !== "running" || !profile.sound) return;
  for (const [n, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + n * 0.13;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.07, start, 0.008);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.12);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.9);
  }
}
