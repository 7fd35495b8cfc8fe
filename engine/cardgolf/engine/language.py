"""Sentences for people: English templates, translated when a view is made."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, frozen

Catalogue = Mapping[str, str | Mapping[str, str]]
"""From each English template to its translation, or to one for each plural category."""


@define(unsafe_hash=True)
class Phrase:
    """It is never changed. It is not frozen, since most moves make one that nobody reads."""

    text: str
    values: Mapping[str, Any] = field(factory=dict)


def say(text: str, **values: Any) -> Phrase:
    """A sentence with `{blanks}`, filled once it is translated.

    A value named `seat…` is shown as that seat's player, and one named `card…` as one or more
    cards. With a `count`, the text may be `"singular|plural"`.
    """
    return Phrase(text, values)


@frozen(eq=False)
class Language:
    """How words are put for one reader. Text that no catalogue has stands as written."""

    code: str = "en"
    catalogue: Catalogue = field(factory=dict, repr=False)
    symbols: bool = False
    """Write `10♥` for `TH`."""
    _own: Catalogue = field(factory=dict, repr=False, kw_only=True, alias="_own")

    def including(self, folder: Path | None) -> "Language":
        """This language with a variant's own catalogue, `CODE.json` in `folder`, on top."""
        if folder is None or self.code == "en" or not self.code.isalpha():
            return self
        return evolve(self, _own={**self._own, **_read(folder / f"{self.code}.json")})

    def __call__(self, phrase: Phrase | str, names: Sequence[str] = ()) -> str:
        text, values = (phrase, {}) if isinstance(phrase, str) else (phrase.text, phrase.values)
        found = self._own.get(text) or self.catalogue.get(text)
        count = values.get("count")
        if found is None:
            found = text if count is None else text.split("|")[0 if abs(count) == 1 else -1]
        elif not isinstance(found, str):
            found = found.get(_category(self.code, count or 0)) or found.get("other", text)
        if not values:
            return found
        return found.format_map({k: self._filled(k, v, names) for k, v in values.items()})

    def _filled(self, key: str, value: Any, names: Sequence[str]) -> object:
        if isinstance(value, Phrase):
            return self(value, names)
        if key.startswith("seat"):
            return names[value] if isinstance(value, int) else ", ".join(names[s] for s in value)
        if key.startswith("card"):
            cards = [value] if isinstance(value, str) else value
            return " ".join(map(self._for_people, cards) if self.symbols else cards)
        return value

    def _for_people(self, card: str) -> str:
        return self(say("Joker")) if card == "JK" else _with_symbol(card)


ENGLISH = Language()


def _with_symbol(card: str) -> str:
    if len(card) != 2 or card[0] not in "23456789ATJQK" or card[1] not in "SHDC":
        return card
    return card[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(card[1])]


def _category(code: str, count: float) -> str:
    """The CLDR plural category, for the languages that ship; others count as English does."""
    count = abs(count)
    if code == "fr":
        return "one" if count < 2 else "other"
    if code == "uk" and count == int(count):
        last = 0 if 11 <= count % 100 <= 14 else count % 10
        return "one" if last == 1 else "few" if 2 <= last <= 4 else "many"
    return "one" if count == 1 else "other"


def read_catalogue(path: Path) -> Catalogue:
    entries = json.loads(path.read_text(encoding="utf-8-sig"))
    if not isinstance(entries, dict):
        raise ValueError("it is not a JSON object")
    return {text: found for text, found in entries.items() if isinstance(found, str | dict)}


@cache
def _read(path: Path) -> Catalogue:
    """A menu reads every game's catalogue, so a broken one must not raise. `check` names it."""
    try:
        return read_catalogue(path)
    except (OSError, ValueError):
        return {}
