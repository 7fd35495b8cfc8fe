/** Holds a finished game's record against what this browser saw, and says what that proves. */

import { fold } from "./fold.js";
import { chained, checkFields, Fault, same } from "./record.js";
import { commitment, receipt } from "./shuffle.js";
import { faces } from "./seen-log.js";

/** @typedef {"proved" | "failed" | "unchecked"} Status */
/** @typedef {{ topic: string, status: Status, text: string }} Finding */
/** @typedef {[Status, string]} Verdict */
/** @typedef {(template: string, values?: Record<string, string | number>) => string} Translate */
/** @typedef {import("./seen-log.js").Entry} Entry */
/** @typedef {ReturnType<typeof chained> & { entries: Entry[], t: Translate }} Evidence */
/** @typedef {ReturnType<typeof fold>} Folded */

/**
 * @param {string} record As it was downloaded.
 * @param {import("./seen-log.js").Seen & {kept?: string, witnessed?: boolean, audited?: boolean}} seen
 *   `kept` is what a player pasted. Entries that were not `witnessed` came with the record: they can
 *   show a fault, and prove nothing. It was `audited` if the rules have been checked.
 * @param {Translate} t
 * @returns {{ status: Status, summary: string, findings: Finding[] }}
 */
export function check(record, { game, entries, kept = "", witnessed = true, audited = false }, t) {
  const examined = examine(record, game, entries, kept.trim(), t);
  const proved = witnessed ? examined : examine(record, game, [], kept.trim(), t);
  const verdicts = Object.entries(examined).map(
    ([topic, found]) => /** @type {[string, Verdict]} */ ([topic, found[0] === "failed" ? found : proved[topic]]),
  );
  const findings = verdicts.map(([topic, [status, text]]) => ({ topic, status, text }));
  const any = (/** @type {Status} */ status) => findings.some((found) => found.status === status);
  const status = any("failed") ? "failed" : any("unchecked") ? "unchecked" : "proved";
  const summary = {
    proved: t("The shuffle was fair, and the record is the game that you saw."),
    unchecked: t("No fault was found, but not everything could be checked."),
    failed: t("The record fails the check. Do not trust this game."),
  }[status];
  /** @type {Finding} */
  const rules = audited
    ? { topic: "rules", status: "proved", text: t("The engine has checked every move against the rules.") }
    : { topic: "rules", status: "unchecked", text: t("The rules are not checked here: run “cardgolf audit” on the record for that.") };
  return { status, summary, findings: [...findings, rules] };
}

/**
 * @param {string} record
 * @param {string} game
 * @param {Entry[]} entries
 * @param {string} kept
 * @param {Translate} t
 * @returns {Record<string, Verdict>}
 */
function examine(record, game, entries, kept, t) {
  /** @type {(fault: Fault) => Record<string, Verdict>} */
  const damaged = ({ version }) => ({
    record: ["failed", t("The record is damaged or altered at event {version}.", { version })],
  });
  const chain = attempt(() => chained(record, game));
  if (chain instanceof Fault) return damaged(chain);
  const { start, events } = chain;
  if (events.some(({ data }) => Number(data.format) > 3) || start.shuffle > 1) {
    return { record: ["unchecked", t("The record is in a newer format than this page can read.")] };
  }
  const known = [1, 2, 3].includes(start.format) && start.shuffle === 1 && isSeed(start.seed);
  const fault = known ? attempt(() => checkFields(events, start)) : new Fault(1);
  if (fault instanceof Fault) return damaged(fault);
  const evidence = { start, events, entries, t };
  const folded = attempt(() => fold(start, events));
  const ended = events.at(-1)?.data.effects.at(-1)?.kind === "ended";
  return {
    record: ended
      ? ["proved", t("Each event of the record is tied by its hash to the one before.")]
      : ["failed", t("The record stops before the end of the game.")],
    commitment: checkCommitment(evidence),
    entropy: checkEntropy(evidence),
    shuffles: checkShuffles(evidence, folded),
    receipts: checkReceipts(evidence),
    ...(folded instanceof Fault ? {} : { cards: checkCards(evidence, folded) }),
    moves: checkMoves(evidence),
    ...(kept ? { kept: checkKept(evidence, kept) } : {}),
  };
}

/** @type {(evidence: Evidence) => Verdict} */
function checkCommitment({ start, events, entries, t }) {
  const promised = entries.flatMap((entry) => ("commitment" in entry ? [entry] : []));
  const actual = commitment(start.seed);
  if ([start, ...promised].some((promise) => promise.commitment !== actual)) {
    return ["failed", t("The seed is not the one that the server committed to.")];
  }
  const first = promised[0];
  if (!first || events.slice(0, first.version).some((event) => event.type === "played")) {
    return ["unchecked", t("This browser has no commitment from before the first move.")];
  }
  return ["proved", t("The server fixed its seed before the first move, and kept to it.")];
}

/** @type {(evidence: Evidence, pasted: string) => Verdict} */
function checkKept({ start, events, t }, pasted) {
  // The terminals print it after a label, and may have wrapped it.
  const bare = pasted.toLowerCase().replace(/^[^\d:]+: |\s/g, "");
  const [whole, game, number] = /^(?:([0-9a-f]{16}):(\d+):)?[0-9a-f]{64}$/.exec(bare) ?? [];
  const [version, event] = [Number(number), events[Number(number) - 1]];
  if (!whole) return ["unchecked", t("That is no commitment or receipt. Was some of it left out?")];
  if (!game)
    return whole === commitment(start.seed)
      ? ["proved", t("The seed is the one that your commitment stands for.")]
      : ["failed", t("The seed is not the one that the server committed to.")];
  if (game !== events[0].stream) return ["unchecked", t("That receipt is for another game.")];
  return event && whole === receipt(start.seed, game, version, event.hash)
    ? ["proved", t("Up to event {version}, the record is the one that your receipt vouches for.", { version })]
    : ["failed", t("The record is not the one that your receipt for event {version} vouches for.", { version })];
}

/** @type {(evidence: Evidence) => Verdict} */
function checkEntropy({ start, events, entries, t }) {
  const sent = only(entries, "entropy");
  const mixed = events.filter((e) => e.type === "seated" && typeof e.data.entropy === "string");
  const ours = sent.filter((entry) => mixed.some((event) => event.data.entropy === entry.entropy));
  const seated = sent.length > 0 && only(entries, "view").some((view) => view.seat !== null);
  if (seated && !ours.length) {
    return ["failed", t("The randomness that this browser added is not in the record.")];
  }
  if (start.seeded || start.stack?.length || start.fork) {
    // An honest server lets nobody join such a game, and the commitment does not cover a stack.
    const text = t("This game was seeded, stacked or forked, so someone may have known the cards.");
    return [ours.length ? "failed" : "unchecked", text];
  }
  if (!ours.length) {
    const text = t(
      "This browser has no randomness of its own in the shuffle, so the server could have chosen it.",
    );
    return ["unchecked", text];
  }
  // Standing last in the record is not enough: the server could choose an earlier entropy after
  // seeing ours, unless a receipt that we already held ties it down.
  const lastWord = ours.some(({ entropy, version }) => {
    const loose = mixed.filter((event) => event.version > version);
    return loose.length === 1 && loose[0]?.data.entropy === entropy;
  });
  return lastWord
    ? [
        "proved",
        t("This browser added the last randomness to the shuffle, so nobody chose the cards."),
      ]
    : [
        "unchecked",
        t(
          "Another player may have added randomness after you. With the server's help, they could have chosen the cards.",
        ),
      ];
}

/** @type {(evidence: Evidence, folded: Folded | Fault) => Verdict} */
function checkShuffles({ t }, folded) {
  if (folded instanceof Fault) {
    const { version } = folded;
    return ["failed", t("The cards at event {version} do not follow from the seed.", { version })];
  }
  const count = folded.shuffles;
  return [
    "proved",
    t(
      "The shuffle follows from the seed, and every card from the shuffle.|All {count} shuffles follow from the seed, and every card from the shuffles.",
      { count },
    ),
  ];
}

/** @type {(evidence: Evidence) => Verdict} */
function checkReceipts({ start, events, entries, t }) {
  const views = only(entries, "view");
  const version = earliest(views, (view) => {
    const event = events[view.version - 1];
    return !event || view.receipt !== receipt(start.seed, event.stream, event.version, event.hash);
  });
  if (version !== null) {
    return [
      "failed",
      t("The record is not the one that your receipt for event {version} vouches for.", {
        version,
      }),
    ];
  }
  // One that was first fetched after the game comes from the same place as the record.
  if (views.every((view) => view.over))
    return ["unchecked", t("This browser has no receipt from the time of play.")];
  const vouched = Math.max(...views.map((view) => view.version));
  if (vouched < events.length) {
    return [
      "unchecked",
      t("Your receipts vouch for the record only up to event {version}.", { version: vouched }),
    ];
  }
  return ["proved", t("The record has not changed since your receipts were given.")];
}

/** @type {(evidence: Evidence, folded: Folded) => Verdict} */
function checkCards({ events, entries, t }, { versions, showdowns, hands }) {
  /** @type {(shown: import("./seen-log.js").Shown, zones: Map<string, string[]>) => boolean} */
  const lay = (shown, zones) =>
    shown.every(([zone, cards]) => fits(cards, zones.get(zone) ?? [], hands.has(zone)));

  const views = only(entries, "view");
  const version = earliest(views, (view) => {
    const [table, event] = [versions[view.version - 1], events[view.version - 1]];
    if (!table || !event || !lay(view.zones, table.zones)) return true;
    const outcome = same([view.totals, view.winners], [table.totals, table.winners]);
    return !outcome || !fits(view.moved, faces(event.data.effects), false);
  });
  if (version !== null) {
    return [
      "failed",
      t("A card or a score that you were shown at event {version} is not the recorded one.", {
        version,
      }),
    ];
  }
  for (const { round, cards, scores, zones } of only(entries, "result")) {
    const end = showdowns[round - 1];
    if (!end || !same([cards, scores], [end.cards, end.scores]) || !lay(zones, end.zones)) {
      return [
        "failed",
        t("The showdown that you were shown for round {round} is not the recorded one.", { round }),
      ];
    }
  }
  return views.some((view) => !view.over)
    ? ["proved", t("Every card and score that this browser was shown is the recorded one.")]
    : ["unchecked", t("This browser has none of the cards that were shown during play.")];
}

/** @type {(evidence: Evidence) => Verdict} */
function checkMoves({ events, entries, t }) {
  const moves = only(entries, "move");
  const version = earliest(moves, ({ version, seat, move }) => {
    const event = events[version - 1];
    if (event?.type !== "played" || event.data.seat !== seat) return true;
    // Another seat's secret move was seen with "?" for each of its cards.
    const seen = move.split(" ").map((word) => (word === "?" ? null : word));
    return !fits(seen, String(event.data.move).split(" "), false);
  });
  if (version !== null) {
    return [
      "failed",
      t("The move at event {version} is not the one that you made or saw.", { version }),
    ];
  }
  return only(entries, "view").some((view) => !view.over)
    ? ["proved", t("Every move that this browser made or saw is the recorded one.")]
    : ["unchecked", t("This browser has none of the moves from the time of play.")];
}

/**
 * Whether the faces shown, with null for each hidden one, could be those that lay there.
 * @param {readonly (string | null)[]} shown
 * @param {(string | null)[]} lying
 * @param {boolean} unordered
 */
function fits(shown, lying, unordered) {
  /** @type {(cards: readonly (string | null)[], face: string) => number} */
  const copies = (cards, face) => cards.filter((card) => card === face).length;
  return (
    shown.length === lying.length &&
    shown.every(
      (face, index) =>
        face === null ||
        (unordered ? copies(shown, face) <= copies(lying, face) : face === lying[index]),
    )
  );
}

/**
 * @template {Entry["kind"]} Kind
 * @param {Entry[]} entries
 * @param {Kind} kind
 */
function only(entries, kind) {
  return /** @type {Extract<Entry, { kind: Kind }>[]} */ (entries.filter((e) => e.kind === kind));
}

/**
 * The lowest version among the entries that are wrong, or null.
 * @template {{ version: number }} Dated
 * @param {Dated[]} entries
 * @param {(entry: Dated) => boolean} wrong
 */
function earliest(entries, wrong) {
  const versions = entries.filter(wrong).map((entry) => entry.version);
  return versions.length ? Math.min(...versions) : null;
}

/**
 * @template Result
 * @param {() => Result} step
 */
function attempt(step) {
  try {
    return step();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** @param {unknown} seed */
const isSeed = (seed) => typeof seed === "string" && /^[0-9a-f]{64}$/.test(seed);
