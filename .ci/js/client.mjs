/**
 * Plays a whole game against a bot, with a client whose every type comes from the OpenAPI document.
 * It waits out a server that is away. Usage: node client.mjs URL
 */

import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";

/** @import { paths, View } from "../../frontends/cardgolf/frontends/web/page/types.js" */

/** @type {import("openapi-fetch").Client<paths>} */
const api = createClient({ baseUrl: `${process.argv[2]}/api` });

const made = await api.POST("/games", {
  body: { variant: "golf4", seats: ["Ann", "bot:thumb"], options: { rounds: 2, turn_limit: 3 } },
});
const game = made.data ?? made.error;
if (!game.ok) throw new Error(game.error.message);
const seat = { params: { path: { id: game.game } }, headers: { Authorization: `Bearer ${game.tokens[0]}` } };

/** Move on a view, or else look again. @type {(view?: View) => Promise<View | undefined>} */
async function next(view) {
  const { data, error } = view?.moves.length
    ? await api.POST("/games/{id}/moves", { ...seat, body: { move: view.moves[0], version: view.version } })
    : await api.GET("/games/{id}", seat);
  const reply = data ?? error;
  if (reply.ok) return reply.view;
  if (!["stale_version", "busy"].includes(reply.error.code)) throw new Error(reply.error.message);
  return undefined;
}

/** @type {View | undefined} */
let view;
while (!view?.over) {
  view = await next(view).catch((error) => {
    if (!(error instanceof TypeError)) throw error; // `fetch` throws that when nobody answers
    console.log("away");
    return sleep(100, undefined);
  });
  if (view) console.log(view.over ? `over ${game.game}` : `round ${view.round}`);
  // Whoever runs it says when to go on, so that the server can be stopped in mid-game.
  if (view?.round === 2 && !process.stdin.readableEnded) await new Promise((go) => process.stdin.on("end", go).resume());
}
