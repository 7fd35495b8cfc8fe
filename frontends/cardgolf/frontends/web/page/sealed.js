/** A game's own page starts here. The file holds all that a server would have given. */

import { backend } from "./api.js";
import { fill, h } from "./dom.js";
import { filmSource } from "./replay/film.js";
import { replayTable } from "./replay/player.js";
import { syncProfile } from "./visitor.js";
import { t } from "./words.js";

/** @param {string} id */
function unpacked(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id)?.textContent ?? ""), (c) => c.charCodeAt(0));
  // Firefox has it from 113, a version later than the rest of the page needs.
  const inflating = new DecompressionStream("gzip"); // eslint-disable-line compat/compat
  return new Response(new Blob([bytes]).stream().pipeThrough(inflating)).text();
}

async function start() {
  const contents = JSON.parse(await unpacked("contents"));
  backend.fetch = async (url) => new Response(JSON.stringify(contents[url.split(/[/?]/)[1]]));
  await syncProfile();
  const caveat = t("This file checks itself. If you doubt its sender, open it in your own Cardgolf, from My games.");
  const source = await filmSource(await unpacked("record"), contents.film, false, caveat);
  if (source.failure) return fill(document.body, h("main", { class: "page stack" }, source.failure));
  let visit = new AbortController();
  const show = async () => {
    visit.abort();
    visit = new AbortController();
    const [, screen, move, seat] = location.hash.split("/");
    // The scorecard links to each round's showdown.
    const at = screen === "showdown" ? [`${contents.film.results[Number(seat) - 1]?.version}`] : [move, seat];
    const route = `${location.href.split("#")[0]}#/replay`;
    fill(document.body, await replayTable({ ...source, route, corner: h("span") }, visit.signal, ...at));
  };
  addEventListener("hashchange", show);
  return show();
}

start().catch((error) => {
  fill(document.body, h("p", { class: "empty" }, "This file is damaged, or this browser is too old for it."));
  reportError(error);
});
