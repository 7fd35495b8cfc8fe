"""Which legal moves a person may mean by what they typed. No game is known by name."""

import re
from collections.abc import Sequence

from cardgolf.engine import JOKER, suit
from cardgolf.engine.games import OfferView

_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdc" * 2)


def meanings(line: str, offers: Sequence[OfferView]) -> list[str]:
    """The moves that fit `line`. One that is typed out in full hides any that merely start so."""
    typed = _plain(line)
    if not typed:
        return [offer.move for offer in offers if offer.move == line.strip()]
    return (
        [offer.move for offer in offers if offer.move == line.strip()]
        or [offer.move for offer in offers if _fits(typed, offer.move.split(), whole=True)]
        or [
            offer.move
            for offer in offers
            if _fits(typed, offer.move.split())
            or _fits(typed, offer.move.split()[1:])
            or typed == _plain(offer.label)
        ]
    )


def several(line: str, offers: Sequence[OfferView]) -> list[str]:
    """The moves of a choice of several cards that is typed in one line: `pass 2C 5D QS`."""
    choices = [offer for offer in offers if offer.choose > 1]
    found = [meanings(word, choices) for word in line.replace(",", " ").split()]
    moves = [fits[0] for fits in found if len(fits) == 1]
    verb = bool(found) and len(found[0]) > 1
    whole = choices and len(set(moves)) == len(found) - verb == choices[0].choose
    return moves if whole else []


def _plain(text: str) -> str:
    """In lower case and with no punctuation, except the sign of a number."""
    return " ".join(re.findall(r"[-+]?\d+|[^\W\d_]+", text.translate(_SUIT_LETTERS).casefold()))


def _fits(typed: str, words: Sequence[str], whole: bool = False) -> bool:
    """Whether `typed` spells the words in order. Unless `whole`, it may stop short of any end."""
    if not typed or not words:
        return not typed and not (whole and words)
    return any(
        typed.startswith(spelling) and _fits(typed[len(spelling) :].lstrip(), words[1:], whole)
        for spelling in _spellings(words[0], whole)
    )


def _spellings(word: str, whole: bool) -> set[str]:
    names = {_plain(word)}
    if word == JOKER:
        names.add("joker")
    elif suit(word) and word[0] == "T":
        names.add(_plain(f"10{word[1]}"))
    if whole:
        return names
    # A number is never cut short: 1 does not mean 12.
    cuts = (cut for name in names for cut in re.finditer(r"[-+]?\d+|\w", name))
    return names | {cut.string[: cut.end()] for cut in cuts}
