"""What a worker does: play games. A game depends on the contest and its own number alone."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random

from attrs import field, frozen

from cardgolf.engine import Bot, Match, Plugins, Refusal, Rules

TRAINED = "trained"
"""In the arena alone, the bot that plays by the weights with no search."""


@frozen
class Contest:
    """It names everything, so that it can be sent to another process or machine."""

    variant: str
    bots: tuple[str, ...]
    seed: str
    options: Mapping[str, object] = field(factory=dict)
    plugins: Callable[[], Plugins] = Plugins
    weights: bytes | None = field(default=None, repr=False)
    """A file of them, for `expert` and `trained`."""

    def set_up(self) -> tuple[Rules, list[Bot]]:
        plugins = _loaded(self.plugins)
        rules = plugins.rules(self.variant, len(self.bots), self.options)
        own = (
            _with_weights(rules, self.weights)
            if self.weights is not None or TRAINED in self.bots
            else {}
        )
        return rules, [own.get(name) or plugins.bot(name, rules.variant.name) for name in self.bots]

    def bot(self) -> Bot:
        return self.set_up()[1][0]

    def seed_of(self, deal: int) -> str:
        return f"{self.seed}/{deal}"


@frozen
class GameMoves:
    """One game, enough to store it."""

    seed: str
    bots: tuple[str, ...]
    moves: list[tuple[int, str]]


@frozen
class GameResult:
    """The lists are by bot, not by seat."""

    wins: list[float]
    margins: list[float]
    scores: list[float]
    rounds_in: list[int]
    rounds: int
    moves: int
    stalls: int
    game: GameMoves | None


def play_games(contest: Contest, numbers: range, keep_moves: bool) -> list[GameResult]:
    """The games of one deal have numbers in a row, one for each seating."""
    rules, bots = contest.set_up()
    seatings = (divmod(number, len(bots)) for number in numbers)
    return [
        _result(rules, bots, contest.seed_of(deal), shift, keep_moves) for deal, shift in seatings
    ]


def _with_weights(rules: Rules, weights: bytes | None) -> dict[str, Bot]:
    from cardgolf.frontends.bots.learning.guide import by_network, by_weights
    from cardgolf.frontends.bots.learning.weights import shipped, unpacked
    from cardgolf.frontends.bots.levels import Level

    if not (found := shipped(rules) if weights is None else unpacked(weights, rules)):
        raise Refusal("unknown_bot", f"`{TRAINED}` needs weights, and this game ships none.")
    expert, alone = Level(guide=by_weights(found, rules)), by_network(found, rules)
    return {
        TRAINED: Bot(TRAINED, alone.move),
        "expert": Bot("expert", expert.choose, expert.appraise, interrupt=expert.interrupt),
    }


@cache
def _loaded(plugins: Callable[[], Plugins]) -> Plugins:
    return plugins()


def _result(rules: Rules, bots: list[Bot], seed: str, shift: int, keep_moves: bool) -> GameResult:
    count = len(bots)
    wins, margins, scores, rounds_in = [0.0] * count, [0.0] * count, [0.0] * count, [0] * count
    seated, match = bots[shift:] + bots[:shift], Match(rules, seed)
    history, stalls = play_game(match, seated, seed, shift)
    for seat, share in enumerate(win_shares(match)):
        bot = (seat + shift) % count
        wins[bot] = share
        for index, result in enumerate(match.results):
            if seat in match.dealt_in[index]:
                margins[bot] += match.margin(seat, index)
                rounds_in[bot] += 1
                scores[bot] += result[seat]
    game = GameMoves(seed, tuple(bot.name for bot in seated), history) if keep_moves else None
    rounds = len(match.results)
    return GameResult(wins, margins, scores, rounds_in, rounds, len(history), stalls, game)


def win_shares(match: Match) -> list[float]:
    """By seat. A win that sides share is split."""
    rules, winners = match.rules, match.winners
    sides = len({rules.teams[seat] if rules.teams else seat for seat in winners})
    return [(seat in winners) / max(sides, 1) for seat in range(rules.players)]


def play_game(
    match: Match, bots: Sequence[Bot], seed: str, shift: int
) -> tuple[list[tuple[int, str]], int]:
    """Play to the end. Gives the moves, and how many rounds ran into the turn limit."""
    table, play = match.table, match.play
    players = [
        (match.sight(seat).ask, bot, _bot_rng(f"bot:{shift}:{seat}:{seed}"))
        for seat, bot in enumerate(bots)
    ]
    moves, stalls = [], 0
    interruptions = "interruptions" in match.rules.hooks.by_name
    quickest = _bot_rng(f"race:{shift}:{seed}")
    try:
        while match.moves:
            number, seats, turns, history = table.round, table.seats, table.turns, table.history
            while table.round == number and match.moves:
                if not (interruptions or table.several):
                    ask, bot, rng = players[table.turn]
                    play(ask(bot, rng))
                    continue
                # Chance decides who is asked first. Only a seat that is waited for must move.
                racing = seats if interruptions else table.several
                for seat in sorted(racing, key=lambda _: quickest.random()):
                    ask, bot, rng = players[seat]
                    if move := ask(bot, rng):
                        play(move, seat)
                        break
            moves += history
            stalls += all(turns[seat] >= table.options.turn_limit for seat in seats)
    except Refusal as refusal:
        where = f"{refusal.detail} (in round {table.round} of the game with the seed {seed!r})"
        raise Refusal(refusal.code, refusal.message, where) from refusal
    return moves, stalls


def _bot_rng(label: str) -> Random:
    """A generator's state gives its seed away, so a bot gets only a hash of the deal's."""
    return Random(int.from_bytes(hashlib.sha256(label.encode(errors="surrogatepass")).digest()))
