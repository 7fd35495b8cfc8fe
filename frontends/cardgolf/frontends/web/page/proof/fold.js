/** Where every card lay at every version, worked out from the seed. It knows no game's rules. */

import { eachVersion, ensure, same } from "./record.js";
import { shuffleKey, shuffled, sorted } from "./shuffle.js";

/** @typedef {import("./record.js").Effect} Effect */
/** @typedef {import("./record.js").Line} Line */
/** @typedef {import("./record.js").Moved} Moved */
/** @typedef {import("./record.js").Start} Start */
/** @typedef {Map<string, string[]>} Zones Each zone's cards; a pile's top card is its last. */

/**
 * Throws a `Fault` unless each shuffle is the seed's and each card was where the record says.
 * @param {Start} start
 * @param {Line[]} events
 */
export function fold(start, events) {
  /** @type {Table | undefined} */
  let table;
  const versions = eachVersion(events, ({ type, data }) => {
    table ??= new Table(start);
    if (type === "seated" && typeof data.entropy === "string") {
      ensure(table.round === 0);
      table.entropy.push(data.entropy);
    }
    if (type === "seated" && data.name === null) ensure(table.round === 0);
    ensure(!table.over);
    for (const effect of data.effects) table.apply(effect);
    return { zones: table.snapshot(), totals: table.totals, winners: table.winners };
  });
  ensure(table);
  return { versions, showdowns: table.showdowns, hands: table.hands, shuffles: table.shuffles };
}

class Table {
  /** @type {Zones} */
  zones = new Map();
  /** @type {Set<string>} The zones whose cards have no order. */
  hands = new Set();
  /** @type {Set<string>} The zones in which a card that leaves leaves a gap, `""`. */
  gapped = new Set();
  /** @type {string[]} */
  entropy = [];
  /** @type {{ zones: Zones, cards: string[][], scores: number[] }[]} */
  showdowns = [];
  /** @type {number[]} */
  winners = [];
  /** What this round's awards have given each seat. @type {number[]} */
  awarded = [];
  /** Whether this round has a showdown of the variant's own. */
  closed = false;
  over = false;
  round = 0;
  reshuffles = 0;
  shuffles = 0;

  /** @param {Start} start */
  constructor(start) {
    this.start = start;
    /** The totals of the finished rounds. */
    this.carried = start.seats.map(() => start.starting_total ?? 0);
    for (const { name, kind, each_seat, gaps } of start.zones) {
      for (const zone of each_seat ? start.seats.map((_, seat) => `${name}/${seat}`) : [name]) {
        this.zones.set(zone, []);
        if (kind === "hand") this.hands.add(zone);
        if (gaps && start.format > 1) this.gapped.add(zone);
      }
    }
    this.scored = start.zones.find((zone) => zone.each_seat && /^(grid|hand)$/.test(zone.kind));
  }

  get totals() {
    return this.carried.map((total, seat) => total + (this.awarded[seat] ?? 0));
  }

  /** @returns {Zones} */
  snapshot() {
    return new Map([...this.zones].map(([zone, cards]) => [zone, [...cards]]));
  }

  /** @param {Effect} effect */
  apply(effect) {
    switch (effect.kind) {
      case "dealt":
        ensure(this.showdowns.length === this.round && effect.round === this.round + 1);
        for (const cards of this.zones.values()) cards.length = 0;
        [this.round, this.reshuffles] = [effect.round, 0];
        [this.closed, this.awarded] = [false, this.carried.map(() => 0)];
        this.shuffle("stock", this.start.pack, effect.cards);
        break;
      case "shuffled":
        this.reshuffles++;
        this.shuffle(effect.zone, this.cards(effect.zone), effect.cards);
        break;
      case "moved":
        for (const face of effect.cards) this.move(face, effect);
        break;
      case "exchanged":
        this.exchange(effect.there, effect.back);
        break;
      case "shown":
        for (const [n, face] of effect.cards.entries())
          this.find(effect.zone, effect.slots[n], face);
        break;
      case "scored":
        ensure(effect.round === this.round && this.showdowns.length === this.round - 1);
        this.score(effect.cards, effect.scores);
        break;
      case "awarded":
        ensure(this.showdowns.length < this.round);
        for (const seat of effect.seats) this.awarded[seat] += effect.points;
        break;
      case "closed":
        this.closed = true;
        break;
      case "ended":
        [this.over, this.winners] = [true, effect.winners];
        break;
      default:
        ensure(["hidden", "turned", "noted", "told", "won"].includes(effect.kind));
    }
  }

  /** @param {string} zone */
  cards(zone) {
    const cards = this.zones.get(zone);
    ensure(cards);
    return cards;
  }

  /**
   * The index of a recorded card, which must be where the record says.
   * @param {string} zone
   * @param {number | undefined} slot
   * @param {string} face
   */
  find(zone, slot, face) {
    const cards = this.cards(zone);
    const index = this.hands.has(zone) ? cards.indexOf(face) : (slot ?? cards.length) - 1;
    ensure(face && cards[index] === face);
    return index;
  }

  /**
   * @param {string} face
   * @param {Moved} effect
   */
  move(face, { source, source_slot, target, target_slot }) {
    const gap = this.gapped.has(source) ? [""] : [];
    this.cards(source).splice(this.find(source, source_slot, face), 1, ...gap);
    const cards = this.cards(target);
    const entered = target_slot ? target_slot - 1 : cards.length;
    const [covered] = cards.splice(entered, this.gapped.has(target) ? 1 : 0, face);
    ensure(!covered);
  }

  /**
   * @param {string} zone
   * @param {string[]} cards
   * @param {string[]} recorded
   */
  shuffle(zone, cards, recorded) {
    const key = shuffleKey(this.start.seed, this.entropy);
    const stack = this.round === 1 && this.reshuffles === 0 ? this.start.stack : [];
    const pile = shuffled(key, cards, this.round, this.reshuffles, stack);
    ensure(same(pile, recorded));
    this.zones.set(zone, pile);
    this.shuffles++;
  }

  /**
   * @param {Moved} there
   * @param {Moved} back
   */
  exchange(there, back) {
    const [[one], [other]] = [there.cards, back.cards];
    ensure(one && other && there.target === back.source && back.target === there.source);
    const from = this.find(there.source, there.source_slot, one);
    const to = this.find(back.source, back.source_slot, other);
    this.cards(there.source)[from] = other;
    this.cards(back.source)[to] = one;
  }

  /**
   * @param {string[][]} cards
   * @param {number[]} scores
   */
  score(cards, scores) {
    ensure(cards.length === this.totals.length && scores.length === this.totals.length);
    ensure(!this.closed || same(scores, this.awarded));
    for (const [seat, shown] of cards.entries()) {
      if (this.closed && !shown.length) continue;
      const zone = `${this.scored?.name}/${seat}`;
      const held = this.scored ? this.cards(zone) : [];
      ensure(this.hands.has(zone) ? same(sorted(held), sorted(shown)) : same(held, shown));
    }
    this.carried = this.carried.map((total, seat) => total + (scores[seat] ?? 0));
    this.awarded = [];
    this.showdowns.push({ zones: this.snapshot(), cards, scores });
  }
}
