"""What a plugin can supply. One module holds one variant, and any bots and commands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal, Protocol, cast

import pluggy
from attrs import field, frozen

from cardgolf.engine.language import ENGLISH, Language, Phrase
from cardgolf.engine.rules.options import OptionInfo, Options, describe
from cardgolf.engine.table.effects import Note, Part
from cardgolf.engine.table.table import Table, Which
from cardgolf.engine.table.zones import Zone

if TYPE_CHECKING:
    from cardgolf.engine.match import Sight

hookspec = pluggy.HookspecMarker("cardgolf")
hookimpl = pluggy.HookimplMarker("cardgolf")


@frozen(kw_only=True)
class Variant:
    name: str
    title: str
    rules: str
    """The rules for a player: plain paragraphs, the first a one-sentence summary."""
    players: range
    zones: Sequence[Zone]
    options: type[Options]
    presets: Mapping[str, Mapping[str, Note]] = field(factory=dict)
    goal: Literal["low", "high"] = "low"
    """Which totals win."""
    version: int = 1
    """Raise it whenever recorded games would no longer audit."""
    catalogues: Path | None = None
    """A folder of translations, such as `fr.json`."""

    def paragraphs(self, language: Language = ENGLISH) -> list[str]:
        """The rules, translated a paragraph at a time."""
        translate = language.including(self.catalogues)
        return [translate(" ".join(p.split())) for p in self.rules.split("\n\n") if p.strip()]

    def option_infos(self) -> list[OptionInfo]:
        return list(describe(cast(type, self.options)))


@frozen
class Tap:
    """A zone to tap, or one of its cards."""

    zone: str
    card: Which = None


@frozen
class Offer:
    """A move as a person meets it. With nothing to tap, it is a button."""

    label: Phrase | str
    taps: Sequence[Tap] = ()


@frozen
class Bot:
    """A player that gets a seat's sight, and a source of chance, and nothing else."""

    name: str
    choose: Callable[["Sight", Random], str]
    appraise: Callable[["Sight", Random], Mapping[str, float]] | None = None
    """What each legal move is worth: the margin to be expected from this round."""
    variants: Sequence[str] = ()
    """The games that it plays; with none named, any."""


class Hooks(Protocol):
    @hookspec
    def variant(self) -> Variant:
        """Describe this module's game."""

    @hookspec
    def pack(self, options: Any) -> Sequence[str]:
        """The faces shuffled into the stock before each deal. By default, the standard 52."""

    @hookspec
    def deal(self, table: Table) -> None:
        """Lay out a round from the stock."""

    @hookspec
    def moves(self, table: Table) -> Sequence[str]:
        """The mover's legal moves: at least one, and telling nothing that the mover cannot see."""

    @hookspec
    def play(self, table: Table, move: str) -> None:
        """Carry out one of those moves."""

    @hookspec
    def worth(self, cards: Sequence[str], options: Any) -> Sequence[Part]:
        """How a hand counts: its value is the sum of the parts."""

    @hookspec
    def score(self, table: Table) -> Sequence[float]:
        """The round's score for every seat. By default, each hand's worth."""

    @hookspec
    def winners(self, table: Table) -> Sequence[int]:
        """After a round, who has won, if anyone yet. By default `rounds` or `lives` decide."""

    @hookspec
    def most_players(self, options: Any) -> int:
        """A lower limit than the variant's, where the options set one."""

    @hookspec
    def hand_size(self, options: Any) -> int:
        """How many cards a hand must have to be worth anything."""

    @hookspec
    def possible_moves(self, options: Any, players: int) -> Sequence[str]:
        """Every move that can ever be legal, so that an action number keeps its meaning."""

    @hookspec
    def prompt(self, table: Table) -> Phrase | str:
        """What the mover should do next."""

    @hookspec
    def status(self, table: Table) -> Phrase | str | None:
        """Anything that everyone should know and the cards do not show."""

    @hookspec
    def offer(self, table: Table, move: str) -> Offer | None:
        """A legal move's label and taps. None leaves them to the engine."""

    @hookspec
    def appraise(self, sight: "Sight") -> Mapping[str, float] | None:
        """What an expert thinks each legal move is worth. None leaves it to search."""

    @hookspec
    def bots(self) -> Iterable[Bot]:
        """Players to add."""

    @hookspec
    def commands(self) -> Iterable[Any]:
        """Click commands to add to `cardgolf`."""
