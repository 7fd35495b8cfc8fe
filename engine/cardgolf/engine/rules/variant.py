"""How a variant describes itself, and its moves, to people."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

from attrs import field, frozen

from cardgolf.engine.language import ENGLISH, Language, Phrase
from cardgolf.engine.rules.options import OptionInfo, Options, describe
from cardgolf.engine.table.effects import Note
from cardgolf.engine.table.table import Which
from cardgolf.engine.table.zones import Zone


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
