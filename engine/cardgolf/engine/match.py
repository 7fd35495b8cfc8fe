"""The rules in motion, in memory, and one seat's sight of them.

Stored games, audits, searches and the arena all play through `Match`; only the first two record.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from cardgolf.engine.plugins.hooks import Bot
from cardgolf.engine.refusals import Refusal, blame, quoted
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.cards import read_cards, words
from cardgolf.engine.table.effects import Dealt, Effect, Ended, Note, Noted, Scored, Turned
from cardgolf.engine.table.shuffle import Dealer, seed_from
from cardgolf.engine.table.table import Table

_MAX_ROUNDS_AT_ONCE = 100


class Match:
    """A whole game with no log. It sees every card: a bot gets a `Sight` of it instead."""

    __slots__ = ("_moves", "_one_round", "_play", "moves", "results", "rules", "table", "winners")

    def __init__(self, rules: Rules, seed: str | None = None, stack: Iterable[str] = ()) -> None:
        secret = secrets.token_hex(32) if seed is None else seed_from(seed)
        dealer = Dealer(secret, stack=read_cards(stack, rules.pack))
        self._sit(rules, Table(rules._layout), dealer)
        self._deal()

    @classmethod
    def _at(cls, rules: Rules, table: Table, dealer: Dealer | None) -> "Match":
        """Take over a table as it stands."""
        match = cls.__new__(cls)
        match._sit(rules, table, dealer)
        if table.round and not table._round_over:
            match.moves = rules._ask("moves", table)
        return match

    def _sit(self, rules: Rules, table: Table, dealer: Dealer | None) -> None:
        self.rules, self.table = rules, table
        table.options, table._dealer = rules.options, dealer
        self.moves: Sequence[str] = ()
        """The mover's legal moves. There are none when, and only when, the match is over."""
        self.results: list[tuple[float, ...]] = []
        """The scores of each round that this match has finished."""
        self.winners: tuple[int, ...] = ()
        self._one_round = False
        self._play, self._moves = rules._hooks["play"], rules._hooks["moves"]

    def play(self, move: str) -> None:
        """Make the mover's move. If it ends a round, that is scored and the next one dealt."""
        if move not in self.moves:
            move = self._spelled(move)
        table = self.table
        table.history.append((table.turn, move))
        try:
            if table._effects is None:
                self._play(table, move)
            else:
                self._recorded(self._play, move)
            if table._round_over:
                self._close_rounds()
            else:
                self.moves = self._moves(table) or self._stuck()
        except Exception as error:
            raise self.rules._blame(error) from error

    def sight(self, seat: int) -> "Sight":
        """What `seat` knows. It follows the match as that goes on."""
        return Sight(self, seat)

    def copy(self) -> "Match":
        twin = Match.__new__(Match)
        twin._sit(self.rules, self.table._copy(), self.table._dealer)
        twin.moves, twin.results, twin.winners = self.moves, self.results[:], self.winners
        twin._one_round = self._one_round
        return twin

    def resample(self, rng: Random, seats: Iterable[int]) -> "Match":
        """The rest of this round, with the cards that none of `seats` knows dealt afresh."""
        cards = self.table._cards.resampled(sum(1 << seat for seat in seats), rng)
        match = Match._at(self.rules, self.table._copy(cards), Dealer(rng.randbytes(32).hex()))
        match._one_round = True
        return match

    def stop(self) -> None:
        """Score the round as it lies."""
        self.table.end_round()
        try:
            self._close_rounds()
        except Exception as error:
            raise self.rules._blame(error) from error

    def margin(self, seat: int, round: int = -1) -> float:
        """How much better `seat` did in `results[round]` than the others who played, on average."""
        scores = self.results[round]
        lives = getattr(self.rules.options, "lives", None)
        later = self.results[round:]
        rivals = [
            scores[other]
            for other, total in enumerate(self.table.totals)
            if other != seat and (lives is None or total - sum(s[other] for s in later) < lives)
        ]
        lead = sum(rivals) / max(len(rivals), 1) - scores[seat]
        return lead if self.rules.variant.goal == "low" else -lead

    def _spelled(self, text: str) -> str:
        """The legal move that a person means by `text`."""
        if not self.moves:
            raise Refusal("game_over", "The game is over.")
        typed = words(text)
        for move in self.moves:
            if words(move) == typed:
                return move
        raise Refusal(
            "illegal_move",
            f"{quoted(text)} is not a legal move now. Legal moves: {', '.join(self.moves)}.",
        )

    def _stuck(self) -> Sequence[str]:
        raise ValueError("`moves` gave no move, though the round has not ended")

    def _deal(self) -> None:
        try:
            self._open_round()
            self._close_rounds()
        except Exception as error:
            raise self.rules._blame(error) from error

    def _open_round(self) -> None:
        table, rules = self.table, self.rules
        assert table._dealer
        seats = rules._still_in(table)
        first = min(seats, key=lambda seat: (seat - table.round) % table.players)
        pack = table._dealer.shuffled(rules.pack, table.round + 1, 0)
        table._begin(table.round + 1, first, seats, pack)
        self._record(Dealt(table.round, first, seats, tuple(pack)))
        self._recorded(rules._hooks["deal"])

    def _close_rounds(self) -> None:
        table = self.table
        for _ in range(_MAX_ROUNDS_AT_ONCE + 1):  # a deal may itself end its round
            if not table._round_over:
                self.moves = self._moves(table) or self._stuck()
                return None
            self.moves = ()
            self._showdown()
            if self._one_round:
                return None
            if winners := self.rules._winners(table):
                self.winners = winners
                return self._record(Ended(winners))
            self._open_round()
        raise ValueError("`deal` ends every round before anyone can move")

    def _showdown(self) -> None:
        table, rules = self.table, self.rules
        recording = table._effects is not None
        parts = rules._parts(table) if recording or "score" not in rules._hooks else ()
        scores = rules._scores(table, parts)
        if recording:
            cards = tuple([tuple(table.cards(zone)) for zone in rules.hands])
            self._record(Scored(table.round, cards or ((),) * table.players, parts, scores))
        table._score(scores)
        self.results.append(scores)

    def _recorded(self, hook: Any, *arguments: str) -> None:
        """Run a hook, and record what it did to the turn and the notes."""
        table = self.table
        turn, turns, closer, notes = table.turn, table.turns[:], table.closer, table.notes.copy()
        hook(table, *arguments)
        if table.notes != notes:
            for key, note in table.notes.items():
                if not isinstance(key, str) or not isinstance(note, Note):
                    raise TypeError(f"the note {key!r} is not text, a number, a boolean or None")
            self._record(Noted(table.notes.copy()))
        if table.turn != turn or table.turns != turns or table.closer != closer:
            if table.turn not in table.seats:
                raise ValueError(f"the turn was given to {table.turn!r}, which is no seat in play")
            self._record(Turned(table.turn, tuple(table.turns), table.closer))

    def _recording(self) -> list[Effect]:
        """A new list, which gets every effect from now on."""
        self.table._effects = []
        return self.table._effects

    def _record(self, effect: Effect) -> None:
        if self.table._effects is not None:
            self.table._effects.append(effect)


def _public(name: str) -> Any:
    return property(lambda sight: getattr(sight._match.table, name))


class Sight:
    """All that one seat knows, and no more. Nothing is worked out until it is read."""

    __slots__ = ("_match", "seat")

    players: int = _public("players")
    options: Any = _public("options")
    round: int = _public("round")
    totals: tuple[float, ...] = _public("totals")
    seats: tuple[int, ...] = _public("seats")
    first: int = _public("first")
    turn: int = _public("turn")
    turns: Sequence[int] = _public("turns")
    closer: int | None = _public("closer")
    notes: Mapping[str, Any] = _public("notes")
    earlier_notes: Mapping[str, Any] = _public("earlier_notes")
    history: Sequence[tuple[int, str]] = _public("history")

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self.seat = match, seat

    @property
    def rules(self) -> Rules:
        return self._match.rules

    @property
    def variant(self) -> str:
        return self._match.rules.variant.name

    @property
    def moves(self) -> Sequence[str]:
        """This seat's legal moves: none unless it is to move."""
        match = self._match
        return match.moves if match.table.turn == self.seat else ()

    @property
    def zones(self) -> list[str]:
        return list(self._match.table._layout.zones)

    def cards(self, zone: str) -> list[str | None]:
        """The faces that this seat knows, and None for the others."""
        return self._match.table._cards.faces(zone, 1 << self.seat, recall=True)

    def visible(self, zone: str) -> list[str | None]:
        """The faces that this seat sees now, and None for the others."""
        return self._match.table._cards.faces(zone, 1 << self.seat)

    def newest(self, zone: str) -> str | None:
        """The card just drawn into a hand that this seat sees, until any card leaves it."""
        cards = self._match.table._cards
        return cards.newest.get(zone) if cards.layout.sees[zone] >> self.seat & 1 else None

    def known_to(self, zone: str, seat: int) -> list[bool]:
        """Whether `seat` knows each card, in the order of `cards`."""
        cards = self._match.table._cards.arranged(zone, 1 << self.seat)
        return [bool(card[2] >> seat & 1) for card in cards]

    def unknown(self, zone: str | None = None) -> list[str]:
        """The faces that this seat cannot place: all, or those that may lie in `zone`."""
        cards = self._match.table._cards
        pools = cards.pools(1 << self.seat)
        if zone is not None:
            pools = {c[3]: pools[c[3]] for c in cards.zones[zone] if not c[2] >> self.seat & 1}
        return sorted(face for faces in pools.values() for face in faces)

    def resample(self, rng: Random) -> Match:
        """The rest of this round, with the cards that this seat does not know dealt afresh.

        It draws no inferences from play, so it may deal what could not stand, such as a hand
        that would have ended the round.
        """
        return self._match.resample(rng, [self.seat])

    def forgetting(self, chance: float, rng: Random) -> "Sight":
        """This sight, less each remembered card with the given chance."""
        match = self._match.copy()
        match.table._cards = match.table._cards.forgetting(self.seat, chance, rng)
        return Sight(match, self.seat)

    def appraisal(self) -> Mapping[str, float] | None:
        """What the variant's own expert thinks each legal move is worth, if it has one here."""
        values: Mapping[str, float] | None = self.rules._ask("appraise", self)
        return values

    def ask(self, bot: Bot, rng: Random) -> str:
        """The bot's move. A bot that raises or breaks the rules is named in a `Refusal`."""
        try:
            move = bot.choose(self, rng)
            return move if move in self._match.moves else self._match._spelled(str(move))
        except Exception as error:
            raise blame(f"The bot {bot.name}", error) from error
