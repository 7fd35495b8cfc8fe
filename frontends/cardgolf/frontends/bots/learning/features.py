"""What the network is shown of a decision: the sight, and each of its legal moves.

A move's card is described by how it stands to the cards of each zone, and not by its suit. So what
is learned of one suit holds for the others. `batches` and `plain` work those figures out.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgolf.engine import DRAWN, STOCK, SUITS, Rules, Sight, rank, suit
from cardgolf.frontends.bots.hand_model import Hand, hand_model
from cardgolf.frontends.bots.learning.encoding import STEPS, WORDS, encoding, hashed, step

_SAME_COLOUR = dict(zip("SCHD", "CSDH", strict=True))
_RELATIONS = 6


class Subject(NamedTuple):
    """What a move is about: a face, a suit, or nothing."""

    relations: list[list[bool]]
    """For each relation, such as to be higher in the same suit, which faces stand in it."""
    kin: list[int]
    """By rank, the faces of its suit, and then those of its colour. -1 stands for none."""
    suits: list[list[bool]]
    """Which suit is its own, and which has its colour."""
    rank: list[bool]


class Decision(NamedTuple):
    counts: "array[int]"
    noted: list[int]
    """The sight's subjects: the card in play, and the suit that each counter names."""
    worths: list[float]
    """In a game of bettering a hand, how each hand stands."""
    words: list["array[float]"]
    """This and the rest are by move."""
    subjects: list[int]
    gains: list[list[float]]


class Features:
    def __init__(self, rules: Rules) -> None:
        self.code = code = encoding(rules)
        self._hands, self._model, faces = rules.hands, hand_model(rules), [*code.faces]
        ordered = sorted(faces, key=lambda face: rules.layout.order([face]))
        ranks = [*dict.fromkeys(map(rank, ordered))]
        cards = [(suit(face), ranks.index(rank(face))) for face in faces]
        self.subjects = [_subject(*it, cards, len(ranks)) for it in cards + _SUITS]
        self.subjects.append(_subject(None, None, cards, len(ranks)))
        self._numbers = {name: n for n, name in enumerate([*faces, *SUITS])}
        self._nothing = len(self.subjects) - 1
        zones = [zone.name for zone in code.by_seat[0]]
        self.kin_rows = zones.index(self._hands[0]) if self._hands else code.zones, code.zones
        """Of the seat's own cards, and of the unknown ones."""
        laid = rules.layout.zones
        shared = [z for z in laid if "/" not in z and laid[z].look != "aside" and z != STOCK]
        self._in_view = [[DRAWN[n]] * (DRAWN[n] in laid) + shared for n in range(rules.players)]
        self._slots = bool(self._hands) and self._hands[0] not in rules.layout.hands
        self._read = lru_cache(1 << 14)(self._words_of)
        context = _RELATIONS * (code.zones + 1) + 5 * len(ranks) + 2 * len(code.suits)
        self.sizes = (
            code.size + (1 + len(code.suits)) * context + (rules.players + 1) * bool(self._model),
            len(self._read("")[0]) + context + bool(self._model),
        )
        """Of a sight's vector and of a move's."""

    def of(self, sight: Sight, moves: Sequence[str]) -> Decision:
        counts, numbers, focus = self.code.counts(sight), self._numbers, self._focus(sight)
        noted = [numbers.get(focus, self._nothing)]
        for at in self.code.suits:  # such as the trumps, and the suit led
            named = counts[at : at + len(SUITS)]
            noted.append(numbers[SUITS[named.index(1)]] if any(named) else self._nothing)
        held = sight.cards(self._hands[sight.seat]) if self._slots or self._model else []
        read, subjects = [*map(self._read, moves)], []
        for _, name, slot in read:
            if not name and self._slots and 0 < slot <= len(held):
                subjects.append(numbers.get(held[slot - 1] or "", self._nothing))
            else:
                subjects.append(numbers[name] if name else noted[0])
        worths, gains = list[float](), [list[float]()] * len(moves)
        if self._model:
            seats = [(sight.seat + n) % sight.players for n in range(sight.players)]
            worths = [self._worth(sight.cards(self._hands[seat])) for seat in seats]
            placed = [[*held[:n], focus or None, *held[n + 1 :]] for n in range(len(held))]
            worths.append(max(map(self._worth, [held, *placed])) - worths[0])
            for n, (_, name, slot) in enumerate(read):
                left = [card for card in held if card != name]
                after = placed[slot - 1] if self._slots and 0 < slot <= len(held) else left
                gains[n] = [self._worth(after) - worths[0]]
        return Decision(counts, noted, worths, [it[0] for it in read], subjects, gains)

    def _worth(self, hand: Hand) -> float:
        """Beside a hand of unknown cards. Only a hand of the usual size can be counted."""
        if not (model := self._model) or len(hand) != model.size:
            return 0
        return 2 * (model.estimate(hand) - model.estimate([None] * model.size)) / model.spread

    def _focus(self, sight: Sight) -> str:
        """The card that a move is about if it names none: one just drawn, or one in the middle."""
        for zone in self._in_view[sight.seat]:
            if (cards := sight.cards(zone)) and cards[-1]:
                return cards[-1]
        return ""

    def _words_of(self, move: str) -> tuple["array[float]", str, int]:
        """A move's own vector; the first card or suit that it names; and its last number."""
        faces, number, ranks = self.code.faces, 0, WORDS + STEPS + 2 + len(self.code.faces)
        vector = array("f", [0] * (ranks + len(self.subjects[0].rank)))
        for word in move.split():
            if word in faces:
                vector[WORDS + STEPS] += 0.5
                vector[WORDS + STEPS + 2 + faces[word]] = 1
                vector[ranks + self.subjects[faces[word]].rank.index(True)] += 0.5
            elif word.isdecimal() and len(word) < 9:
                number = int(word)
                vector[WORDS + step(number)], vector[WORDS + STEPS + 1] = 1, number / (number + 8)
            elif word not in self._numbers:
                vector[hashed(word, WORDS)] = 1
        return vector, next((word for word in move.split() if word in self._numbers), ""), number


_SUITS = [(each, -1) for each in SUITS]
"""A suit stands as a card that is below all of its own."""


def _subject(
    its: str | None, height: int | None, cards: Sequence[tuple[str, int]], ranks: int
) -> Subject:
    alike = its, _SAME_COLOUR.get(its or "")
    relations = [[False] * _RELATIONS] * len(cards)
    for face, (other, at) in enumerate(cards if height is not None else ()):
        same, gap = other == its, at - (height or 0)
        relations[face] = [
            same and gap > 0,
            same and gap < 0,
            gap == 0,
            gap > 0,
            gap == 1,
            gap == -1,
        ]
    places = {card: face for face, card in enumerate(cards)}
    return Subject(
        [[*each] for each in zip(*relations, strict=True)],
        [
            places.get((like, at), -1) if like is not None else -1
            for like in alike
            for at in range(ranks)
        ],
        [[each == like for each in SUITS] for like in alike],
        [at == height for at in range(ranks)],
    )


features = lru_cache(maxsize=32)(Features)
