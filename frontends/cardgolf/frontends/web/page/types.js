/** What the server sends, as docs/protocol.md and docs/http.md describe it. */

/** @typedef {(string | null)[]} Faces */
/** @typedef {string | number | boolean | null} Value */
/** @typedef {{zone: string, slot: number | null}} Tap */
/** @typedef {{move: string, label: string, taps: Tap[]}} Offer */
/** @typedef {{slots: number[], points: number, label: string}} Part */
/** @typedef {{name: string | null, label: string, bot: boolean, out: boolean}} Player */

/**
 * @typedef {object} Zone
 * @property {string} zone
 * @property {string} name
 * @property {string} label
 * @property {number | null} seat
 * @property {"pile" | "row" | "grid" | "hand"} kind
 * @property {number} columns
 * @property {Faces} cards
 */

/**
 * @typedef {{source: string, target: string, cards: Faces, source_slot?: number, target_slot?: number}} Moved
 * @typedef {({kind: "moved"} & Moved)
 *   | {kind: "exchanged", there: Moved, back: Moved}
 *   | {kind: "shown", zone: string, slots: number[], cards: Faces}
 *   | {kind: "dealt", round: number, cards: Faces}
 *   | {kind: "scored", round: number}
 *   | {kind: "hidden" | "shuffled" | "turned" | "noted" | "ended"}} Effect
 */

/**
 * @typedef {object} Result
 * @property {number} round
 * @property {string[][]} cards
 * @property {number[]} scores
 * @property {boolean[]} played
 * @property {Part[][]} parts
 * @property {string[]} reasons
 * @property {number | null} closer
 * @property {Zone[]} zones
 */

/**
 * @typedef {object} Step
 * @property {"move" | "showdown" | "deal"} kind
 * @property {number} round
 * @property {Zone[]} zones
 * @property {Effect[]} effects
 * @property {string[]} told
 * @property {number[]} totals
 * @property {(number | null)[]} lives
 * @property {Result} [result]
 */

/** @typedef {Omit<View, "results">} LeanView */

/**
 * @typedef {object} View
 * @property {Step[]} steps
 * @property {number[]} waiting
 * @property {string} game
 * @property {string} variant
 * @property {string} title
 * @property {Record<string, Value>} options
 * @property {"low" | "high"} goal
 * @property {number | null} rounds
 * @property {number | null} lives
 * @property {number | null} seat
 * @property {number} version
 * @property {number} round
 * @property {number | null} turn
 * @property {number | null} closer
 * @property {number | null} resigned
 * @property {boolean} over
 * @property {boolean} private
 * @property {Player[]} players
 * @property {Zone[]} zones
 * @property {Offer[]} offers
 * @property {Result[]} results
 * @property {number[]} totals
 * @property {number[]} winners
 * @property {string} prompt
 * @property {string} status
 * @property {string} [notice]
 * @property {string} receipt
 * @property {string} commitment
 * @property {{type: string, seat?: number, move?: string, effects: Effect[], told: string[]}} last
 */

/**
 * @typedef {object} Access What this visitor has in a game.
 * @property {(string | null)[]} tokens
 * @property {(string | null)[]} names
 * @property {string | null} invite
 * @property {boolean} hints
 * @property {number} patience
 * @property {number} idle
 * @property {string | null} rematch
 * @property {boolean} coin
 * @property {string | null} address
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"bool" | "int" | "float" | "choice"} type
 * @property {Value} default
 * @property {string} help
 * @property {number} [low]
 * @property {number} [high]
 * @property {string[]} choices
 */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string[]} rules
 * @property {number} min_players
 * @property {number} max_players
 * @property {Option[]} options
 * @property {Record<string, Record<string, Value>>} presets
 * @property {string[]} bots
 */

/**
 * @typedef {object} Profile
 * @property {string} visitor
 * @property {string} name
 * @property {string} game
 * @property {string} bot
 * @property {string} pace
 * @property {Record<string, number>} paces
 * @property {Record<string, Record<string, Value>>} rules
 * @property {string} language
 * @property {string} theme
 * @property {boolean} sound
 * @property {boolean} confirm
 * @property {string} back
 * @property {string[]} backs
 * @property {Record<string, number>} prices
 * @property {number} coins
 * @property {number} reward
 * @property {string} next_reward
 */

/**
 * @typedef {object} Summary
 * @property {string} game
 * @property {string} variant
 * @property {string} title
 * @property {(string | null)[]} seats
 * @property {number[]} mine
 * @property {string} time
 * @property {number} round
 * @property {boolean} over
 * @property {number[]} winners
 */

export {};
