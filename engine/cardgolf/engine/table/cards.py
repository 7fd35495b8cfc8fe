"""Card faces. A face is short text: `7H` and `JK` in the standard pack, or a variant's own."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from cardgolf.engine.refusals import Refusal, quoted

RANKS = "A23456789TJQK"
SUITS = "SHDC"
JOKER = "JK"
GAP = ""
"""What stands for a face in a slot that holds no card."""

Card = tuple[str, int, int, int]
"""On a table: its face, who sees it, who knows it, and its pool. A tuple is cheap to copy."""
face_of = itemgetter(0)

_STANDARD = [rank + suit for suit in SUITS for rank in RANKS]
_SUITED = frozenset(_STANDARD)
_PLACES = {face: place for place, face in enumerate([*_STANDARD, JOKER])}
_LONGEST_RUN = 12
_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")


def standard_pack(packs: int = 1, jokers: int = 0) -> list[str]:
    """Packs of 52, each with `jokers` jokers."""
    return (_STANDARD + [JOKER] * jokers) * packs


def rank(card: str) -> str:
    """`7` for `7H`. A joker's rank is `JK`, and a variant's own face is its own rank."""
    return card[0] if card in _SUITED else card


def suit(card: str) -> str:
    """`H` for `7H`; empty for a joker or a variant's own face."""
    return card[1] if card in _SUITED else ""


@lru_cache(maxsize=1024)
def order(card: str) -> tuple[int, int, str]:
    """How a hand is sorted: by suit and rank, then a variant's own faces, numbers by size."""
    number = int(card) if re.fullmatch(r"-?[0-9]{1,9}", card) else 0
    return _PLACES.get(card, len(_PLACES)), number, card


def typed_words(text: str) -> list[str]:
    """Typed text split up and folded, so that `10♥` and `th` come out alike."""
    folded = re.split(r"[\s,;\ufeff]+", text.translate(_LETTERS).upper())
    return [re.sub("^10(?=[SHDC]$)", "T", w) if w != "JOKER" else JOKER for w in folded if w]


def respelled(text: str, pack: Iterable[str]) -> str:
    """Typed text as a variant would write it: faces as in the pack, and the rest in lower case."""
    faces = {" ".join(typed_words(face)): face for face in set(pack)}
    return " ".join(faces.get(word, word.lower()) for word in typed_words(text))


def read_cards(texts: Iterable[str], pack: Sequence[str]) -> list[str]:
    """The cards that people typed, each no more often than `pack` holds it."""
    if not (typed := typed_words(" ".join(texts))):
        return []
    faces, cards = {" ".join(typed_words(face)): face for face in pack}, []
    for word in typed:
        if word not in faces:
            known = sorted(set(pack), key=order)
            raise Refusal(
                "bad_request",
                f"{quoted(word)} is not a card of this game. Its cards are {' '.join(known)}.",
            )
        cards.append(faces[word])
    for card in Counter(cards) - Counter(pack):
        held = pack.count(card)
        raise Refusal(
            "bad_request", f"{card} is there {cards.count(card)} times, but the pack has {held}."
        )
    return cards


def without_faces(move: str, pack: Container[str]) -> str:
    """A secret move as others read it. Every face goes, so that none is told by its place."""
    return " ".join("?" if word in pack else word for word in move.split())


def abridged(moves: Iterable[str]) -> list[str]:
    """Moves to list for a person, with a long run of numbers as `raise 4 … raise 100`."""
    listed = []
    for _, alike in groupby(moves, lambda move: re.sub(r" \d+$", "", move)):
        run = [*alike]
        listed += [f"{run[0]} … {run[-1]}"] if len(run) > _LONGEST_RUN else run
    return listed
