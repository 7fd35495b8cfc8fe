"""How a variant describes itself, and its moves, to people."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, cast

from attrs import evolve, field, frozen

from cardgolf.engine.language import ENGLISH, Language, Phrase
from cardgolf.engine.rules.options import (
    OptionInfo,
    Options,
    derived,
    describe,
    fields,
    read_options,
)
from cardgolf.engine.table.counters import Counter
from cardgolf.engine.table.table import Which
from cardgolf.engine.table.values import Note
from cardgolf.engine.table.zones import Zone

COLOURS = ("", "red", "orange", "yellow", "green", "blue", "purple", "grey")

_BLANK = re.compile(r"{(\w+)}")


@frozen(kw_only=True)
class Variant:
    """A game. One that `extends` another takes from it whatever it leaves out."""

    name: str
    title: str
    rules: str = "{base}"
    """The rules for a player: plain paragraphs, the first a one-sentence summary.

    `{NAME}` stands for an option's value, or for its sentence if it has one. `{base}` stands for
    the rules of the game that this one extends.
    """
    players: range = range(0)
    zones: Sequence[Zone] = ()
    options: type[Options] = Options
    presets: Mapping[str, Mapping[str, Note]] = field(factory=dict)
    _goal: Literal["low", "high"] | None = None
    version: int = 1
    """Raise it whenever recorded games would no longer audit."""
    catalogues: Path | None = None
    """A folder of translations, such as `fr.json`."""
    extends: str | None = None
    defaults: Mapping[str, Note] = field(factory=dict)
    """Other defaults for some options. A `preset` comes first."""
    faces: Mapping[str, str] = field(factory=dict)
    """Faces in the order that a hand is sorted in, each with one of `COLOURS`."""
    counters: Sequence[Counter] = ()
    layout: Sequence[str] = ()
    """The middle of the table, as rows of zone names. `.` is an empty place."""
    partnerships: int = 0
    """How many teams sit alternately and score as one, where there are more players than that."""
    family: str = ""
    """The heading that a list of games puts it under."""
    gives_way: bool = False
    """Whether another plugin's game of the same name takes its place."""
    weights: Sequence[Path] = ()
    """Files that `cardgolf train` wrote for this game, one for each number of players."""
    _base: "Variant | None" = field(default=None, alias="_base", repr=False)

    @property
    def goal(self) -> Literal["low", "high"]:
        """Which totals win: by default as in the game that it extends, or else the low ones."""
        return self._goal or (self._base.goal if self._base else "low")

    def paragraphs(
        self, language: Language = ENGLISH, options: Mapping[str, object] | None = None
    ) -> list[str]:
        """The rules under these options, or the defaults, translated a paragraph at a time."""
        translate = self.translating(language)
        values = {option.name: option.default for option in fields(self.options)} | dict(
            options or {}
        )
        blanks = {name: _in_words(value, language) for name, value in values.items()}

        def filled(text: str) -> str:
            return " ".join(_BLANK.sub(lambda m: blanks.get(m[1], m[0]), translate(text)).split())

        sentences = {
            option.name: filled(option.metadata["rule"][bool(values[option.name])])
            for option in fields(self.options)
            if any(option.metadata.get("rule", ()))
        }
        blanks |= sentences
        template = self.rules
        rest = " ".join(text for name, text in sentences.items() if f"{{{name}}}" not in template)
        texts = [filled(" ".join(text.split())) for text in template.split("\n\n") if text.strip()]
        return [text for text in (*texts, " ".join(rest.split())) if text]

    def translating(self, language: Language) -> Language:
        """`language` with this game's own translations, and those that it inherits."""
        return (self._base.translating(language) if self._base else language).including(
            self.catalogues
        )

    def option_infos(self) -> list[OptionInfo]:
        return list(describe(cast(type, self.options)))


def completed(own: Variant, base: Variant | None) -> Variant:
    """A variant as the engine holds it, with all that it inherits and its defaults in place."""
    variant = own
    if base:
        variant = evolve(
            own,
            rules=own.rules.replace("{base}", f"\n\n{base.rules}\n\n"),
            players=own.players or base.players,
            zones=tuple({zone.name: zone for zone in (*base.zones, *own.zones)}.values()),
            options=derived(base.options, own.options, None),
            presets={**base.presets, **own.presets},
            catalogues=own.catalogues or base.catalogues,
            faces=own.faces or base.faces,
            counters=tuple({it.name: it for it in (*base.counters, *own.counters)}.values()),
            layout=own.layout or base.layout,
            partnerships=own.partnerships or base.partnerships,
            family=own.family or base.family,
            _base=base,
        )
    if own.defaults:
        values = read_options(variant.options, variant.presets, own.defaults)
        variant = evolve(variant, options=derived(variant.options, Options, values))
    return variant


def _in_words(value: object, language: Language) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    number = f"{value:g}".replace("-", "−")
    return number if language.code == "en" else number.replace(".", ",")


@frozen
class Tap:
    """A zone to tap, or one of its cards, or any one of a list of them."""

    zone: str
    card: Which | list[int] | list[str] = None


@frozen
class Offer:
    """A move as a person meets it. With nothing to tap, it is a button."""

    label: Phrase | str
    taps: Sequence[Tap] = ()
    choose: int = 1
    """How many moves like this one are still to come in a row. A screen takes them as one act."""
    finish: str | None = field(default=None, kw_only=True)
    """The move that ends such a row early, once `least` more have been made."""
    least: int = field(default=1, kw_only=True)
    any_order: bool = field(default=False, kw_only=True)
    """Whether the taps pick a set of cards."""
    number: int | None = field(default=None, kw_only=True)
    """Moves that start with one word and have a number share one control."""
    confirm: bool = field(default=False, kw_only=True)
    """Whether a slip of the finger would cost too much, as with giving up."""
