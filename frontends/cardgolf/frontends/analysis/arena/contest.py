"""What a worker does: play deals. A deal depends on the contest and its own number alone."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from random import Random

from attrs import field, frozen

from cardgolf.engine import Bot, Match, Plugins, Refusal, Rules
from cardgolf.engine.rules.scoring import lives_left


@frozen
class Contest:
    """It names everything, so that it can be sent to another process or machine."""

    variant: str
    bots: tuple[str, ...]
    seed: str
    options: Mapping[str, object] = field(factory=dict)
    plugins: Callable[[], Plugins] = Plugins

    def set_up(self) -> tuple[Rules, list[Bot]]:
        plugins = _loaded(self.plugins)
        rules = plugins.rules(self.variant, len(self.bots), self.options)
        return rules, [plugins.bot(name, rules.variant.name) for name in self.bots]


@frozen
class GameMoves:
    """One game, enough to store it."""

    seed: str
    bots: tuple[str, ...]
    moves: list[tuple[int, str]]


@frozen
class DealResult:
    """One seed's games, a game for each seating. The lists are by bot, not by seat."""

    wins: list[float]
    margins: list[float]
    scores: list[float]
    rounds_in: list[int]
    rounds: int
    moves: int
    stalls: int
    games: list[GameMoves]


def play_deals(contest: Contest, numbers: range, keep_moves: bool) -> list[DealResult]:
    rules, bots = contest.set_up()
    return [_play_deal(rules, bots, f"{contest.seed}/{n}", keep_moves) for n in numbers]


@cache
def _loaded(plugins: Callable[[], Plugins]) -> Plugins:
    return plugins()


def _play_deal(rules: Rules, bots: list[Bot], seed: str, keep_moves: bool) -> DealResult:
    count, lives = len(bots), getattr(rules.options, "lives", None)
    wins, margins, scores, rounds_in = [0.0] * count, [0.0] * count, [0.0] * count, [0] * count
    rounds, moves, stalls, games = 0, 0, 0, []
    for shift in range(count):
        seated = bots[shift:] + bots[:shift]
        match = Match(rules, seed)
        history, stalled = _play_game(match, seated, seed, shift)
        rounds, moves, stalls = rounds + len(match.results), moves + len(history), stalls + stalled
        winning_sides = len({rules.teams[w] if rules.teams else w for w in match.winners})
        for seat in range(count):
            bot, total = (seat + shift) % count, 0.0
            wins[bot] += (seat in match.winners) / winning_sides
            for index, result in enumerate(match.results):
                if lives_left(lives, total) != 0:
                    margins[bot] += match.margin(seat, index)
                    rounds_in[bot] += 1
                    total += result[seat]
            scores[bot] += total
        if keep_moves:
            games.append(GameMoves(seed, tuple(b.name for b in seated), history))
    return DealResult(wins, margins, scores, rounds_in, rounds, moves, stalls, games)


def _play_game(
    match: Match, bots: Sequence[Bot], seed: str, shift: int
) -> tuple[list[tuple[int, str]], int]:
    """Play to the end. Gives the moves, and how many rounds ran into the turn limit."""
    table, play = match.table, match.play
    players = [
        (match.sight(seat).ask, bot, _bot_rng(f"bot:{shift}:{seat}:{seed}"))
        for seat, bot in enumerate(bots)
    ]
    moves, stalls = [], 0
    interruptions = "interruptions" in match.rules.hooks.found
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
