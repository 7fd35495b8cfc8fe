// A whole frontend over the pipe, with no dependency: `node play.mjs [VARIANT]`.
// It runs `cardgolf pipe`; set CARDGOLF to the command's path if that is not on the PATH.

import { spawn } from "node:child_process";
import process from "node:process";
import { createInterface } from "node:readline";

/**
 * The parts of a view that are used here. `cardgolf schemas view` describes all of it.
 * @typedef {object} View
 * @property {number} version
 * @property {boolean} over
 * @property {string} prompt
 * @property {string} status
 * @property {string} receipt
 * @property {{ label: string }[]} players
 * @property {{ label: string, kind: string, seat: number | null, cards: (string | null)[] }[]} zones
 * @property {{ move: string, label: string }[]} offers
 * @property {{ reasons: string[] }[]} results
 */

const pipe = spawn(process.env.CARDGOLF ?? "cardgolf", ["pipe"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const replies = createInterface({ input: pipe.stdout })[Symbol.asyncIterator]();
const keyboard = createInterface({ input: process.stdin });
const typed = keyboard[Symbol.asyncIterator]();

/** @param {Error} error */
function fail(error) {
  console.error(error.message);
  process.exit(2);
}

/**
 * One line out, one line back.
 * @param {object} request
 * @returns {Promise<any>}
 */
async function ask(request) {
  pipe.stdin.write(`${JSON.stringify(request)}\n`);
  const line = await replies.next();
  if (line.done) throw new Error("The pipe has closed.");
  const reply = JSON.parse(line.value);
  if (!reply.ok) throw new Error(reply.error.message);
  if (reply.warning) throw new Error(reply.warning);
  return reply;
}

/** @param {View} view */
function draw(view) {
  for (const zone of view.zones) {
    const owner = zone.seat === null ? "" : `${view.players[zone.seat]?.label}'s `;
    const cards = (zone.kind === "pile" ? zone.cards.slice(-1) : zone.cards).map((c) => c ?? "??");
    if (cards.length) console.log(`  ${owner}${zone.label}: ${cards.join(" ")}`);
  }
  for (const [n, offer] of view.offers.entries()) console.log(`  ${n + 1}. ${offer.label}`);
  console.log(`${view.status} ${view.prompt}`.trim());
}

/** @param {string} variant */
async function play(variant) {
  const { game } = await ask({ op: "new", variant, seats: ["Player", "bot:medium"] });
  const seat = 0;
  /** @type {View} */
  let view = (await ask({ op: "view", game, seat })).view;
  while (!view.over) {
    draw(view);
    const line = await typed.next();
    if (line.done) return console.log(`To go on: cardgolf resume ${game}`);
    const move = view.offers[Number(line.value) - 1]?.move;
    if (move === undefined) continue;
    const { version, results } = view;
    view = (await ask({ op: "move", game, seat, move, version })).view;
    const { events } = await ask({ op: "log", game, seat, since: version });
    for (const event of events) console.log(event.told.join(" "));
    for (const { reasons } of view.results.slice(results.length)) {
      for (const [n, player] of view.players.entries()) {
        console.log(`  ${player.label}: ${reasons[n]}`);
      }
    }
  }
  console.log(`Receipt: ${view.receipt}`);
}

pipe.on("error", fail);
pipe.stdin.on("error", fail);
await play(process.argv[2] ?? "golf4").catch(fail);
keyboard.close();
pipe.stdin.end();
