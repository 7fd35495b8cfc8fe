"""A variant's own sentences, as an event holds them and as a reader gets them."""

from collections.abc import Callable
from string import Formatter
from typing import Any

from cardgolf.engine.events import Sentence
from cardgolf.engine.language import Phrase
from cardgolf.engine.table.table import FaceUp
from cardgolf.engine.table.values import stored_value


def recorded(phrase: Phrase) -> Sentence:
    return Sentence(**stored_value(phrase), face_up=isinstance(phrase, FaceUp) or None)


def check(text: str, values: dict[str, Any], players: int) -> None:
    """Raise unless a recorded sentence can be filled in, and its blanks are only names."""
    blanks = {(name, spec) for _, name, spec, _ in Formatter().parse(text if values else text[:0])}
    if not blanks <= {(None, None), *((key, "") for key in values if key.isidentifier())}:
        raise ValueError(f"the sentence {text!r} has a blank with no value")
    for key, value in values.items():
        items = value if isinstance(value, list) else [value]
        if isinstance(value, dict):
            check(value["text"], value["values"], players)
        elif key.startswith("seat") and not all(type(s) is int and 0 <= s < players for s in items):
            raise ValueError(f"{key} is not a seat or a list of seats")
        elif key.startswith("card") and not all(isinstance(card, str) for card in items):
            raise ValueError(f"{key} is not a face or a list of faces")
    if not isinstance(values.get("count", 0), int | float):
        raise ValueError("count is not a number")


def phrase(text: str, values: dict[str, Any], named: Callable[[list[str]], Phrase]) -> Phrase:
    """The sentence to translate. `named` says as much of some cards as the reader may have."""

    def read(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return phrase(value["text"], value["values"], named)
        return (
            named([value] if isinstance(value, str) else value) if key.startswith("card") else value
        )

    return Phrase(text, {key: read(key, value) for key, value in values.items()})
