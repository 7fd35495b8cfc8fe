/** What the server sends. Do not edit: scripts/page_types.py writes it from the schemas. */

/** @typedef {(string | null)[]} Faces */
/** @typedef {string | number | boolean | null} Value */
/** @typedef {Step["effects"][number]} Effect */

/**
 * @typedef {object} Zone
 * @property {string} name
 * @property {number | null} seat
 * @property {(string | null)[]} cards null for a card that this seat cannot see now, and empty text for a gap. A pile's top card is its last.
 * @property {string} zone What taps and effects call it, such as `grid/0`.
 * @property {"pile" | "row" | "grid" | "hand"} kind
 * @property {number} columns Of a grid; otherwise 0.
 * @property {string} label
 * @property {"across" | "down" | "aside" | "trick"} [look] Fanned `across` or `down`, out of play and `aside`, or a `trick`.
 * @property {(number | null)[]} [played_by] Of a trick: for each card, the seat that it came from.
 * @property {number} [winner] Of a trick that is finished.
 */

/**
 * @typedef {object} Part Some of a hand's cards, by slot, and the points that they come to together.
 * @property {number[]} slots
 * @property {number} points
 * @property {string} label A few words, such as "pair". They are recorded, so they are part of the rules.
 */

/**
 * @typedef {object} Award
 * @property {number[]} seats Each of them got the points.
 * @property {number} points
 * @property {string} reason
 * @property {(string | null)[]} cards
 */

/**
 * @typedef {object} Side A team, or a seat that plays alone.
 * @property {number[]} seats
 * @property {number} total
 */

/**
 * @typedef {object} Result A finished round. `cards`, `scores`, `played`, `parts` and `reasons` are by seat.
 * @property {number} round
 * @property {string[][]} cards null are listed for a hand that stayed hidden.
 * @property {number[]} scores
 * @property {boolean[]} played
 * @property {Part[][]} parts
 * @property {string[]} reasons
 * @property {number | null} closer
 * @property {Zone[]} zones The closing table.
 * @property {Award[]} awards The working. A seat's score is the sum of those that name it.
 * @property {Side[]} sides Each with its score in this round.
 * @property {number} version Of the view whose steps hold this showdown.
 */

/**
 * @typedef {object} Counter
 * @property {string} name
 * @property {string} label
 * @property {string | number | boolean | null} value
 * @property {number[]} seats Those that it belongs to: none for the table's own.
 * @property {string} text The value for a reader. It is empty where the label says it all.
 */

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {string} label What to call this player on a screen.
 * @property {boolean} bot
 * @property {boolean} out
 * @property {number | null} lives Those left, in a game with lives.
 * @property {number | null} team
 */

/**
 * @typedef {object} Tap
 * @property {string} zone
 * @property {number | null} slot Which of the zone's `cards`, from 1; null for the zone as a whole.
 * @property {number[]} [others] Any other slots that would do as well.
 */

/**
 * @typedef {object} Offer Tap `taps` in order to make `move`. With none it is a button; so are equal `taps`, then.
 * @property {string} move
 * @property {string} label
 * @property {Tap[]} taps
 * @property {number} choose If more than 1, have the player pick that many such offers, and send them in a row.
 * @property {string} [finish] If given, the player may pick as few as `least`, and this move then follows them.
 * @property {number} [least]
 * @property {boolean} [any_order] True if the taps pick a set of cards, in any order.
 * @property {number} [number] Offers that have one, and whose moves start with the same word, may share one control.
 */

/**
 * @typedef {object} Dealt A round began: the table was cleared, and the shuffled pack is the stock, top card last.
 * @property {"dealt"} kind
 * @property {number} round
 * @property {number} first
 * @property {number[]} seats
 * @property {(string | null)[]} cards
 */

/**
 * @typedef {object} Moved Cards went from one zone to another, one at a time. No slot means the top, or a hand.
 * @property {"moved"} kind
 * @property {string} source
 * @property {string} target
 * @property {(string | null)[]} cards
 * @property {number[]} seen_by
 * @property {number} [source_slot]
 * @property {number} [target_slot]
 */

/**
 * @typedef {object} Exchanged Two cards changed places.
 * @property {"exchanged"} kind
 * @property {Moved} there
 * @property {Moved} back
 */

/**
 * @typedef {object} Shown Cards were shown where they lie. A hand's cards have no slots.
 * @property {"shown"} kind
 * @property {string} zone
 * @property {number[]} slots
 * @property {(string | null)[]} cards
 * @property {number[]} seen_by
 */

/**
 * @typedef {object} Hidden A zone's cards are again seen only by those who see whatever lies there.
 * @property {"hidden"} kind
 * @property {string} zone
 */

/**
 * @typedef {object} Shuffled
 * @property {"shuffled"} kind
 * @property {string} zone
 * @property {(string | null)[]} cards
 */

/**
 * @typedef {object} Turned Who is to move, how many turns each seat has had, and who called the last turns.
 * @property {"turned"} kind
 * @property {number} turn
 * @property {number[]} turns
 * @property {number} [closer]
 * @property {number[]} [waiting] The seats that all move at once, while there are any.
 * @property {number} [until] Where the last turns stop, if they were called out of turn.
 * @property {number} [held] While play is held open for the seats in `waiting`, the seat whose turn follows.
 */

/**
 * @typedef {object} Noted The variant's public notes, whole.
 * @property {"noted"} kind
 * @property {Record<string, string | number | boolean | null | (string | number | boolean | null)[]>} notes
 */

/**
 * @typedef {object} Won A seat won the trick as that lies.
 * @property {"won"} kind
 * @property {number} seat
 */

/**
 * @typedef {object} Words A sentence of the variant's, untranslated.
 * @property {string} text
 * @property {Record<string, unknown>} values
 */

/**
 * @typedef {object} Awarded Each of these seats got `points`, for cards that everyone knows.
 * @property {"awarded"} kind
 * @property {number[]} seats
 * @property {number} points
 * @property {Words} reason
 * @property {(string | null)[]} cards
 * @property {boolean} [quiet] True if the move's own words tell it.
 */

/**
 * @typedef {object} Closed Play in this round stopped. What follows, up to `scored`, is the variant's showdown.
 * @property {"closed"} kind
 */

/**
 * @typedef {object} Told What the variant said in its showdown.
 * @property {"told"} kind
 * @property {Words} words
 */

/**
 * @typedef {object} ScoredPart
 * @property {number[]} slots
 * @property {number} points
 * @property {string} label
 */

/**
 * @typedef {object} Scored A round's end: by seat, the hand if it is turned up, how it counts, and the whole score.
 * @property {"scored"} kind
 * @property {number} round
 * @property {string[][]} cards
 * @property {ScoredPart[][]} parts
 * @property {number[]} scores
 */

/**
 * @typedef {object} Ended
 * @property {"ended"} kind
 * @property {number[]} winners
 */

/**
 * @typedef {object} Origin Where a fork branched off.
 * @property {string} game
 * @property {number} version
 */

/**
 * @typedef {object} Entry One event, with hidden faces removed. A field that does not apply is left out of its JSON.
 * @property {number} version
 * @property {string} type
 * @property {(Dealt | Moved | Exchanged | Shown | Hidden | Shuffled | Turned | Noted | Won | Awarded | Closed | Told | Scored | Ended)[]} effects
 * @property {string[]} told
 * @property {string} [time]
 * @property {number} [seat]
 * @property {string} [move]
 * @property {string} [name]
 * @property {string} [entropy]
 * @property {string} [variant]
 * @property {Record<string, string | number | boolean | null>} [options]
 * @property {(string | null)[]} [seats]
 * @property {string} [commitment]
 * @property {boolean} [seeded]
 * @property {boolean} [stacked]
 * @property {Origin} [fork]
 */

/**
 * @typedef {object} Step One thing for a screen to show. An event is a move, then any showdowns and deals.
 * @property {"move" | "showdown" | "deal"} kind Taking a seat and resigning count as moves here.
 * @property {number} round
 * @property {Zone[]} zones How the step leaves the table. At a showdown, a hand's cards are grouped as they count.
 * @property {(Dealt | Moved | Exchanged | Shown | Hidden | Shuffled | Turned | Noted | Won | Awarded | Closed | Told | Scored | Ended)[]} effects
 * @property {string[]} told
 * @property {number[]} totals
 * @property {(number | null)[]} lives By seat, the lives that the step leaves; all null in a game without lives.
 * @property {Counter[]} counters
 * @property {Award[]} awards Those that the variant made and told of in this step.
 * @property {Result} [result] Of a showdown.
 */

/**
 * @typedef {object} Trick
 * @property {(string | null)[]} cards
 * @property {(number | null)[]} played_by
 * @property {number} winner
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} variant
 * @property {number | null} seat
 * @property {number} version
 * @property {number} round
 * @property {number | null} turn
 * @property {number[]} waiting The seats that the game waits for. `turn` is one of them.
 * @property {boolean} over
 * @property {string[]} moves
 * @property {Zone[]} zones
 * @property {Result[]} results
 * @property {number[]} totals Where a team scores as one, each member's is the team's.
 * @property {Side[]} sides
 * @property {Counter[]} counters
 * @property {number[]} winners There are none in a game that is over and that nobody won.
 * @property {string} receipt
 * @property {string} commitment
 * @property {string} [seed] Only once the game is over.
 * @property {string} title
 * @property {Record<string, string | number | boolean | null>} options
 * @property {"low" | "high"} goal
 * @property {number | null} rounds
 * @property {number | null} lives
 * @property {Player[]} players
 * @property {Record<string, string>} colours For the faces to which the variant gives one.
 * @property {number | null} closer The seat that knocked, or otherwise began the last turns.
 * @property {number | null} resigned
 * @property {string} prompt What to do next, whom to wait for, or who won.
 * @property {string} status Anything public that the cards do not show.
 * @property {Offer[]} offers
 * @property {boolean} private Whether this view shows a card that another player may not see.
 * @property {Entry} last The event that led here, to tell and to animate. It names only cards as they came to lie.
 * @property {Step[]} steps The same event as one or more steps, to be shown in order.
 * @property {Origin | null} fork
 * @property {((string | null)[])[]} [layout] Where the variant says: the middle of the table as rows of zones, with null for a space.
 * @property {boolean} [as_one] True where partners share one score, and have none of their own.
 * @property {Trick} [last_trick] The latest of this round that is finished.
 * @property {boolean} [held_open] True while the seats in `waiting` may interrupt. Each that does not, plays `decline`.
 * @property {string} [notice] Why the moves or their words are missing, when the plugin is gone or has failed.
 */

/**
 * @typedef {object} Viewed
 * @property {string} [warning] Why a bot did not answer. What the caller did is stored all the same.
 * @property {View} view
 */

/**
 * @typedef {object} ErrorBody
 * @property {"bad_request" | "unknown_variant" | "unknown_bot" | "forbidden" | "unknown_game" | "game_over" | "stale_version" | "not_your_turn" | "illegal_move" | "too_large" | "too_many" | "plugin_error" | "store_error" | "busy"} code
 * @property {string} message
 */

/**
 * @typedef {object} Refused
 * @property {ErrorBody} error
 */

/**
 * @typedef {object} Logged
 * @property {Entry[]} events
 */

/**
 * @typedef {object} LeanView A view without `results`. Each showdown step carries its own.
 * @property {string} game
 * @property {string} variant
 * @property {number | null} seat
 * @property {number} version
 * @property {number} round
 * @property {number | null} turn
 * @property {number[]} waiting The seats that the game waits for. `turn` is one of them.
 * @property {boolean} over
 * @property {string[]} moves
 * @property {Zone[]} zones
 * @property {number[]} totals Where a team scores as one, each member's is the team's.
 * @property {Side[]} sides
 * @property {Counter[]} counters
 * @property {number[]} winners There are none in a game that is over and that nobody won.
 * @property {string} receipt
 * @property {string} commitment
 * @property {string} [seed] Only once the game is over.
 * @property {string} title
 * @property {Record<string, string | number | boolean | null>} options
 * @property {"low" | "high"} goal
 * @property {number | null} rounds
 * @property {number | null} lives
 * @property {Player[]} players
 * @property {Record<string, string>} colours For the faces to which the variant gives one.
 * @property {number | null} closer The seat that knocked, or otherwise began the last turns.
 * @property {number | null} resigned
 * @property {string} prompt What to do next, whom to wait for, or who won.
 * @property {string} status Anything public that the cards do not show.
 * @property {Offer[]} offers
 * @property {boolean} private Whether this view shows a card that another player may not see.
 * @property {Entry} last The event that led here, to tell and to animate. It names only cards as they came to lie.
 * @property {Step[]} steps The same event as one or more steps, to be shown in order.
 * @property {Origin | null} fork
 * @property {((string | null)[])[]} [layout] Where the variant says: the middle of the table as rows of zones, with null for a space.
 * @property {boolean} [as_one] True where partners share one score, and have none of their own.
 * @property {Trick} [last_trick] The latest of this round that is finished.
 * @property {boolean} [held_open] True while the seats in `waiting` may interrupt. Each that does not, plays `decline`.
 * @property {string} [notice] Why the moves or their words are missing, when the plugin is gone or has failed.
 */

/**
 * @typedef {object} RatingChange
 * @property {number} before
 * @property {number} after
 */

/**
 * @typedef {object} Access
 * @property {(string | null)[]} tokens By seat, this device's token, or null for a seat that is not the visitor's.
 * @property {(string | null)[]} names By seat, the name that the visitor sat down under, or null.
 * @property {string | null} invite The invitation, for the host, while a seat is open.
 * @property {boolean} hints True unless people play on different devices.
 * @property {number} patience The seconds without a move after which a bot may stand in. On a bot's turn, it is `--bot-time` at most.
 * @property {number} idle The seconds since the last move, less any that a clock has not counted.
 * @property {string | null} rematch For a player, the id of a rematch that waits for someone. Ask again to learn of one.
 * @property {boolean} coin Whether this game won the visitor a coin.
 * @property {string | null} address Where other devices reach this server, with `--lan` or `--public-url`.
 * @property {RatingChange | null} rating `before` and `after`, if this game changed the visitor's rating.
 */

/**
 * @typedef {object} Reaction
 * @property {number} number
 * @property {number} seat
 * @property {string} reaction
 */

/**
 * @typedef {object} RoomState
 * @property {boolean} host Whether the caller may start or cancel the table.
 * @property {boolean} listed Whether it is a listed table with an open seat.
 * @property {boolean} host_gone Whether it is off the list for now, since its host has not been seen.
 * @property {boolean} cancelled
 * @property {boolean} rematch Whether its seats are kept for the players of the last game.
 * @property {number | null} clock The seconds for a move, or null.
 * @property {(number | null)[]} left By seat, the seconds that are left for its move, or null.
 * @property {number[]} misses By seat, the turns in a row that its person has let run out.
 * @property {boolean} paused Whether the clocks stand still, since everyone seems to have left.
 * @property {Reaction[]} reactions Those of the last ten seconds, each with a rising `number`, a `seat` and a `reaction`.
 * @property {Record<string, string>} choices The words for each reaction, in the caller's language.
 */

/**
 * @typedef {object} News What no view tells.
 * @property {number} version Of the game just now. Any views up to it follow.
 * @property {Access} access
 * @property {RoomState} room
 */

/**
 * @typedef {object} Advised
 * @property {string} move
 * @property {string} reason
 * @property {Record<string, number>} values
 * @property {string[]} rest Where several cards are one choice, the moves that pick the others.
 */

/**
 * @typedef {object} NewGame
 * @property {string} [warning] Why a bot did not answer. What the caller did is stored all the same.
 * @property {string} game
 * @property {number} version
 * @property {string} commitment
 * @property {Record<string, string | number | boolean | null>} options
 * @property {(string | null)[]} tokens
 * @property {string} [invite]
 */

/**
 * @typedef {object} Seat
 * @property {string} [warning] Why a bot did not answer. What the caller did is stored all the same.
 * @property {number} seat
 * @property {string | null} token
 * @property {Record<string, string | number | boolean | null>} options
 */

/**
 * @typedef {object} Done
 */

/**
 * @typedef {object} Link
 * @property {string} link
 */

/**
 * @typedef {object} Rematch
 * @property {string} game
 * @property {string} commitment
 * @property {Record<string, string | number | boolean | null>} options
 * @property {string} invite
 * @property {(string | null)[]} tokens
 */

/**
 * @typedef {object} Frame
 * @property {string} game
 * @property {string} variant
 * @property {number | null} seat
 * @property {number} version
 * @property {number} round
 * @property {number | null} turn
 * @property {number[]} waiting The seats that the game waits for. `turn` is one of them.
 * @property {boolean} over
 * @property {string[]} moves
 * @property {Zone[]} zones
 * @property {number[]} totals Where a team scores as one, each member's is the team's.
 * @property {Side[]} sides
 * @property {Counter[]} counters
 * @property {number[]} winners There are none in a game that is over and that nobody won.
 * @property {string} receipt
 * @property {string} commitment
 * @property {string} [seed] Only once the game is over.
 * @property {string} title
 * @property {Record<string, string | number | boolean | null>} options
 * @property {"low" | "high"} goal
 * @property {number | null} rounds
 * @property {number | null} lives
 * @property {Player[]} players
 * @property {Record<string, string>} colours For the faces to which the variant gives one.
 * @property {number | null} closer The seat that knocked, or otherwise began the last turns.
 * @property {number | null} resigned
 * @property {string} prompt What to do next, whom to wait for, or who won.
 * @property {string} status Anything public that the cards do not show.
 * @property {Offer[]} offers
 * @property {boolean} private Whether this view shows a card that another player may not see.
 * @property {Entry} last The event that led here, to tell and to animate. It names only cards as they came to lie.
 * @property {Step[]} steps The same event as one or more steps, to be shown in order.
 * @property {Origin | null} fork
 * @property {((string | null)[])[]} [layout] Where the variant says: the middle of the table as rows of zones, with null for a space.
 * @property {boolean} [as_one] True where partners share one score, and have none of their own.
 * @property {Trick} [last_trick] The latest of this round that is finished.
 * @property {boolean} [held_open] True while the seats in `waiting` may interrupt. Each that does not, plays `decline`.
 * @property {string} [notice] Why the moves or their words are missing, when the plugin is gone or has failed.
 * @property {number} finished How many of the reply's `results` the game had by then.
 */

/**
 * @typedef {object} Replay
 * @property {Frame[]} frames
 * @property {Result[]} results
 * @property {boolean} more
 */

/**
 * @typedef {object} Decision All figures are in the round's margin: points, or lives, better than the others' mean.
 * @property {number} version The move's own event. The position that it was made in is the version before.
 * @property {number} round
 * @property {number} seat
 * @property {string} move
 * @property {string} best
 * @property {number} lost
 * @property {number} luck The mover's, from whatever the move turned up.
 * @property {Record<string, number>} values Each legal move's expected margin, best first.
 */

/**
 * @typedef {object} PlayerReview `margin` is `luck` + `play` + `rest`, over the rounds reviewed.
 * @property {string} name
 * @property {number} margin
 * @property {number} luck From the deals and from every card that turned up, for whichever seat.
 * @property {number} play What the others lost by their decisions, on average, less `lost`.
 * @property {number} rest What the judge cannot account for.
 * @property {number} lost
 * @property {number} decisions The moves at which there was a choice.
 */

/**
 * @typedef {object} Review
 * @property {string} game
 * @property {string} variant
 * @property {string} unit `points` or `lives`.
 * @property {number} rounds The finished ones. A running round is left out.
 * @property {Decision[]} mistakes The three costliest, worst first.
 * @property {PlayerReview[]} players
 * @property {Decision[]} decisions
 */

/**
 * @typedef {object} ReviewProgress
 * @property {number} done
 * @property {number} total
 * @property {Review} [review]
 */

/**
 * @typedef {object} Answer
 * @property {boolean} right Whether the move that was tried is the best, or cannot be told from it.
 * @property {number} lost What the move that was tried gives away, in the round's margin.
 * @property {number} played_lost What the move that was made in the game gave away.
 * @property {string} best
 * @property {string} reason
 */

/**
 * @typedef {object} Retried
 * @property {View} view Before the move, as its maker saw it, with the cards that they remembered face up.
 * @property {string[]} earlier What they had seen happen in the round.
 * @property {string} played
 * @property {Answer} [answer]
 */

/**
 * @typedef {object} Mistake
 * @property {string} game
 * @property {number} version Of the move.
 */

/**
 * @typedef {object} Due
 * @property {Mistake[]} mistakes Those to try next: by turns one that was got wrong, and a new one from the latest games.
 * @property {number} retired How many have been got right.
 * @property {number} games How many games have been searched.
 * @property {boolean} searching Whether to ask again, because more may be found.
 */

/**
 * @typedef {object} Summary
 * @property {string} game
 * @property {string} variant
 * @property {string} title
 * @property {"low" | "high"} goal
 * @property {(string | null)[]} seats Who has each seat, or had it at the end.
 * @property {boolean} fork
 * @property {string} started
 * @property {string} time Of the last event.
 * @property {number} version
 * @property {number} round
 * @property {number[]} playing The seats that were dealt into this round.
 * @property {((number | null)[])[]} scores By round and seat; null for a seat that was out.
 * @property {number[]} totals
 * @property {boolean} over
 * @property {number[]} winners
 * @property {number} [resigned]
 * @property {number[]} teams By seat; empty where each plays alone.
 * @property {(string | null)[]} players Whom each seat's result counts for: on a server whoever sat down, and elsewhere whoever has the seat. Namesakes are told apart by a letter, or in the whole store by a number.
 * @property {number[]} mine The visitor's seats. One that they have only borrowed is listed until the game ends.
 */

/**
 * @typedef {object} OwnGames
 * @property {Summary[]} games
 * @property {boolean} more
 */

/**
 * @typedef {object} Profile
 * @property {string} game
 * @property {string} name
 * @property {string} bot
 * @property {string} pace
 * @property {Record<string, Record<string, string | number | boolean | null>>} rules House rules: by variant, the options that differ from its own.
 * @property {string} visitor The id that `cardgolf subscriber` and `cardgolf forget` take.
 * @property {boolean} named Whether the visitor has chosen their name.
 * @property {string} language The page's, which may be `auto`.
 * @property {string} theme
 * @property {boolean} sound
 * @property {boolean} confirm
 * @property {boolean} leaderboard
 * @property {string} back
 * @property {number} coins
 * @property {boolean} subscriber
 * @property {number} reward The coins that a claim would give now.
 * @property {string} next_reward When the next day's claim opens.
 * @property {string[]} backs The card backs that the visitor owns.
 * @property {Record<string, number>} prices Of each card back, in coins.
 * @property {Record<string, number>} paces The seconds that each pace rests on a bot's move.
 * @property {string[]} main_games Those to offer first.
 * @property {number} [granted] Only in the reply to a claim: the coins that it gave, or 0 if the day's are taken.
 */

/**
 * @typedef {object} Tally Games against one rival that only this player won, only the rival won, or both.
 * @property {number} won
 * @property {number} lost
 * @property {number} shared
 */

/**
 * @typedef {object} Outcome
 * @property {string} game
 * @property {string} time
 * @property {boolean} won
 * @property {number | null} average_round
 */

/**
 * @typedef {object} OwnStanding
 * @property {string} player
 * @property {string} variant
 * @property {number} games
 * @property {number} wins
 * @property {number} rounds
 * @property {number} points
 * @property {number} [average_round]
 * @property {number} [best_round]
 * @property {number} streak Wins in a row, up to the latest game.
 * @property {number} best_streak
 * @property {Record<string, Tally>} head_to_head
 * @property {string} title
 * @property {string} goal
 * @property {Outcome[]} form
 */

/**
 * @typedef {object} Statistics
 * @property {OwnStanding[]} stats
 */

/**
 * @typedef {object} ProfileLink
 * @property {string} link
 * @property {string | null} address
 */

/**
 * @typedef {object} Holdings
 * @property {string} name
 * @property {number} games
 * @property {number} coins
 */

/**
 * @typedef {object} Merger
 * @property {Holdings} theirs
 * @property {Holdings | null} own What this device would add to them. It is null if it has that profile already.
 */

/**
 * @typedef {object} RecoveryCode
 * @property {string} code
 */

/**
 * @typedef {object} Device
 * @property {string} device
 * @property {string} label Its browser and system, where they are known.
 * @property {string | null} since When it first made or used a link or a code.
 * @property {boolean} current Whether it is the caller's.
 * @property {boolean} recovery Whether it made the recovery code, which ends if another device signs it out.
 */

/**
 * @typedef {object} Devices
 * @property {Device[]} devices
 * @property {boolean} recovery Whether a recovery code would work.
 */

/**
 * @typedef {object} Rated
 * @property {string} name Names that look alike are told apart by a letter.
 * @property {number | null} place From 1, and shared by equal ratings. It is null for a caller who stays off the list.
 * @property {number} rating
 * @property {number} games
 * @property {number} wins
 * @property {boolean} provisional Whether the rating rests on fewer than ten games.
 * @property {boolean} mine Whether it is the caller's.
 */

/**
 * @typedef {object} Leaderboard
 * @property {string} variant
 * @property {Rated[]} players
 * @property {Rated | null} own The caller's rating, even if they stay off the list.
 */

/**
 * @typedef {object} OpenTable
 * @property {string} game
 * @property {string} variant
 * @property {string} title
 * @property {Record<string, string | number | boolean | null>} options
 * @property {number | null} clock
 * @property {(string | null)[]} seats By seat, a name, `bot:NAME`, or null if it is open.
 * @property {string[]} labels What to show for each seat. No two are alike.
 * @property {string} invite
 * @property {boolean} mine Whether the caller is its host, or sits there.
 */

/**
 * @typedef {object} AskedRematch
 * @property {string} of The finished game, whose `rematch` route gives the invitation.
 * @property {string} title
 * @property {string[]} waiting Who has sat down.
 */

/**
 * @typedef {object} OpenTables
 * @property {OpenTable[]} tables
 * @property {AskedRematch[]} rematches
 */

/**
 * @typedef {object} Healthy
 */

/**
 * @typedef {object} Option One option, as a form or a help page needs it.
 * @property {string} name
 * @property {"bool" | "int" | "float" | "choice"} type
 * @property {string | number | boolean | null} default
 * @property {string} help
 * @property {number} [low]
 * @property {number} [high]
 * @property {(string | number)[]} choices
 * @property {string} group A heading to fold it away under. The options that most tables want have none.
 */

/**
 * @typedef {object} Variant
 * @property {string} name
 * @property {string} title
 * @property {string} summary
 * @property {string[]} rules Paragraphs.
 * @property {number} min_players
 * @property {number} max_players
 * @property {"low" | "high"} goal
 * @property {Option[]} options
 * @property {Record<string, Record<string, string | number | boolean | null>>} presets
 * @property {Record<string, string>} preset_labels
 * @property {string[]} bots
 * @property {string} family The heading that a list of games puts it under, if any.
 */

/**
 * @typedef {object} VariantList
 * @property {number} protocol
 * @property {Variant[]} variants
 * @property {string[]} [problems]
 */

/**
 * @typedef {object} RulesText
 * @property {string} summary
 * @property {string[]} rules
 * @property {number} players The fewest who can play under them.
 * @property {number} most_players
 * @property {Record<string, number>} for_more_players An option that would seat more, such as a second pack, if there is one.
 */

/**
 * @typedef {object} Translations
 * @property {Record<string, string | Record<string, string>>} catalogue
 * @property {string[]} languages
 */

export {};
