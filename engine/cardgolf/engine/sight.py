"""All that one seat knows of a match, and the bots that play by it."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any

from attrs import frozen

from cardgolf.engine.inference import clues_for
from cardgolf.engine.language import say
from cardgolf.engine.refusals import PLUGIN_FAILURES, blame
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.values import copied_notes

if TYPE_CHECKING:
    from cardgolf.engine.match import Match


@frozen
class Bot:
    """A player that gets a seat's sight, and a source of chance, and nothing else."""

    name: str
    choose: Callable[["Sight", Random], str]
    appraise: Callable[["Sight", Random], Mapping[str, float]] | None = None
    """What each legal move is worth: the margin to be expected from this round."""
    variants: Sequence[str] = ()
    """The games that it plays, with those that extend them; with none named, any."""
    interrupt: Callable[["Sight", Random], str | None] | None = None
    """A move out of turn, or None to let the chance go. Without it, the bot never makes one."""


def _public(name: str, copied: bool = False) -> Any:
    """One of the table's attributes. A list is copied, so that no bot can change it."""
    read = attrgetter(f"_match.table.{name}")
    return property((lambda sight: read(sight).copy()) if copied else read)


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
    turns: Sequence[int] = _public("turns", copied=True)
    closer: int | None = _public("closer")
    scores: tuple[float, ...] = _public("scores")
    dealer: int = _public("dealer")
    sides: tuple[tuple[int, ...], ...] = _public("sides")
    played_by: tuple[int | None, ...] = _public("played_by")
    trick_winner: int | None = _public("trick_winner")
    held_open: bool = _public("held_open")
    earlier_notes: Mapping[str, Any] = _public("earlier_notes")

    def __init__(self, match: "Match", seat: int) -> None:
        self._match, self.seat = match, seat

    @property
    def notes(self) -> Mapping[str, Any]:
        return copied_notes(self._match.table.notes)

    @property
    def rules(self) -> Rules:
        return self._match.rules

    @property
    def variant(self) -> str:
        return self._match.rules.variant.name

    @property
    def moves(self) -> Sequence[str]:
        """This seat's legal moves. It has none unless it is waited for, or may move out of turn."""
        match = self._match
        return (match.moves if self.seat == match.table.turn else match.moves_of(self.seat))[:]

    @property
    def waiting(self) -> tuple[int, ...]:
        return self._match.waiting

    @property
    def history(self) -> Sequence[tuple[int, str]]:
        """This round's seats and moves. Another seat's secret move has `?` for each card."""
        return self._match.table.history_for(1 << self.seat, self.rules.pack)

    def latest(self, count: int) -> Sequence[tuple[int, str]]:
        """The end of `history`, which is quicker to get than all of it."""
        table = self._match.table
        return table.history_for(
            1 << self.seat, self.rules.pack, max(len(table.history) - count, 0)
        )

    @property
    def zones(self) -> list[str]:
        return list(self._match.table.layout.zones)

    def cards(self, zone: str) -> list[str | None]:
        """The faces that this seat knows, and None for the others."""
        return self._match.table.knowledge.faces(zone, 1 << self.seat, recall=True)

    def visible(self, zone: str) -> list[str | None]:
        """The faces that this seat sees now, and None for the others."""
        return self._match.table.knowledge.faces(zone, 1 << self.seat)

    def newest(self, zone: str) -> str | None:
        """The card just drawn into a hand that this seat sees, until any card leaves it."""
        cards = self._match.table.knowledge
        return cards.newest.get(zone) if cards.layout.sees[zone] >> self.seat & 1 else None

    def known_to(self, zone: str, seat: int) -> list[bool]:
        """Whether `seat` knows each card, in the order of `cards`."""
        cards = self._match.table.knowledge.arranged(zone, 1 << self.seat)
        return [bool(card[2] >> seat & 1) for card in cards]

    def unknown(self, zone: str | None = None) -> list[str]:
        """The faces that this seat cannot place: all, or those that may lie in `zone`."""
        cards = self._match.table.knowledge
        pools = cards.pools(1 << self.seat)
        if zone is not None:
            pools = {c[3]: pools[c[3]] for c in cards.zones[zone] if not c[2] >> self.seat & 1}
        return sorted(face for faces in pools.values() for face in faces)

    def resample(self, rng: Random) -> "Match":
        """The rest of this round, with the cards that this seat does not know dealt afresh.

        They are dealt so as to explain what it has seen happen: see `cardgolf.engine.inference`.
        """
        return self._match.resample(rng, [self.seat])

    def forgetting(self, chance: float, rng: Random) -> "Sight":
        """This sight, less each remembered card with the given chance."""
        match = self._match.copy()
        clues = clues_for(match, self.seat)  # before it forgets, or they would remind it
        match.table = match.table.copy(match.table.knowledge.forgetting(self.seat, chance, rng))
        match.table.knowledge.inferred = {self.seat: clues}
        return Sight(match, self.seat)

    def appraisal(self) -> Mapping[str, float] | None:
        """What the variant's own expert thinks each legal move is worth, if it has one here."""
        values: Mapping[str, float] | None = self.rules.hooks.ask("appraise", self)
        return values

    def ask(self, bot: Bot, rng: Random) -> str:
        """The bot's move; or empty text, if it lets a chance to move out of turn go by.

        A bot that raises or breaks the rules is named in a `Refusal`.
        """
        match = self._match
        try:
            if self.seat == match.table.turn:
                move = bot.choose(self, rng)
                return move if move in match.moves else match.legal(str(move), self.seat)
            choose = bot.choose if self.seat in match.table.several else bot.interrupt
            chosen = choose(self, rng) if choose and self.moves else None
            declined = not chosen and self.seat not in match.table.several
            return "" if declined else match.legal(str(chosen), self.seat)
        except PLUGIN_FAILURES as error:
            raise blame(say("The bot {name} failed.", name=bot.name), error) from error
