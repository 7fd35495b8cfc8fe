"""What to call the players at one table."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, product
from string import ascii_uppercase

from cardgolf.engine.language import Language, say
from cardgolf.engine.players import Player

# Cyrillic and Greek letters that are drawn as Latin ones are, and Latin ones that are drawn alike.
_LOOKALIKES = str.maketrans(
    "АВЕІКМНОРСТХаеіорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧοI", "ABElKMHOPCTXaeiopcyxABEZHlKMNOPTYXol"
)


@lru_cache(maxsize=2048)
def labels(names: tuple[str | None, ...], language: Language) -> tuple[str, ...]:
    """What people see for each seat: no two alike. A number would read as a score or a seat."""
    plain = [
        language(say("{name} bot", name=say(bot.capitalize())))
        if (bot := Player(name).bot) is not None
        else name or language("Open seat")
        for name in names
    ]
    looks = [_look(label) for label in plain]
    taken, letters = set(looks), {look: _letters() for look in looks}
    for seat, label in enumerate(plain):
        if looks.count(looks[seat]) > 1:
            lettered = (f"{label} {letter}" for letter in letters[looks[seat]])
            plain[seat] = next(text for text in lettered if _look(text) not in taken)
            taken.add(_look(plain[seat]))
    return tuple(plain)


def _letters() -> Iterator[str]:
    return ("".join(it) for size in count(1) for it in product(ascii_uppercase, repeat=size))


def _look(label: str) -> str:
    """Equal for labels that the eye cannot tell apart."""
    seen = (c for c in unicodedata.normalize("NFKD", label) if unicodedata.category(c) != "Cf")
    return " ".join("".join(seen).translate(_LOOKALIKES).split())
