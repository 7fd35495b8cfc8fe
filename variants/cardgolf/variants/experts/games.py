"""The games that have a network, and which network serves a table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from attrs import evolve, frozen

from cardgolf.engine import JOKER, Rules
from cardgolf.variants.experts import golf, golf_table, scat, scat_table
from cardgolf.variants.experts import position as at
from cardgolf.variants.experts.position import GAME, Features, Position

KINDS = {"golf4": at.GOLF4, "golf6": at.GOLF6, "golf9": at.GOLF6, "cambio": at.CAMBIO}
KINDS |= {"scat": at.SCAT, "schwimmen": at.SCHWIMMEN}
"""Each of these variants has a table network, for any players and house rules."""
DUELS: dict[str, tuple[str, dict[str, Any]]] = {
    "golf4": ("golf4", {}),
    "golf6": ("golf6", {}),
    "classic": ("golf6", {"jokers": 0, "court": 10, "two": -2, "allow_pass": False}),
    "scat": ("scat", {}),
}
"""The stronger networks, each for two players of one variant with these options."""
SLIGHT = ("rounds", "lives", "turn_limit", "tie_penalty", "tied_knocker_loses")
"""Options that change a duel too little for the table network to do better."""


@frozen
class Setup:
    """A table's rules in the networks' terms."""

    cards: Mapping[str | None, int]
    blank: Position
    """The position before the deal."""
    table: str
    duel: str | None


@lru_cache(64)
def game_of(rules: Rules, players: int) -> Setup | None:
    """The game for the `players` who are still in; None if no network can play it."""
    name, options = next((it for it in rules.lineage if it in KINDS), None), rules.options
    if not name or getattr(options, "snap", False) or (rules.hand_size or 0) > at.MOST_SLOTS:
        return None
    kind = KINDS[name]
    cards = {face: _card(kind, face, options) for face in rules.pack}
    p = [0] * (at.LENGTH + (players - 2) * at.SEAT)
    p[GAME], p[at.SLOTS], p[at.PLAYERS] = kind, rules.hand_size or 0, players
    p[at.RULES : at.UNSEEN] = [int(getattr(options, option, 0)) for option in at.OPTIONS]
    p[at.TRIPLE] = round(2 * getattr(options, "triple", 30.5))
    for face in rules.pack:
        p[at.UNSEEN + cards[face]] += 1
    for rank, points in enumerate(_points(kind, options), 1):
        p[at.POINTS + rank] = points
        if kind <= at.GOLF6 and options.negative_pairs:
            p[at.PAIRED + rank] = min(points, 0) * (3 if name == "golf9" else 2)
    if kind <= at.GOLF6 and options.joker_pair:
        p[at.PAIRED + golf.JOKER] = options.joker_pair
    duel = _duel(rules.variant.name, options) if players == 2 else None
    return Setup(cards | {None: at.UNKNOWN}, p, f"{name}_table", duel)


def _duel(variant: str, options: Any) -> str | None:
    usual = type(options)()
    slight = [*SLIGHT, *["triple"] * (getattr(options, "triple", 0) > 30)]
    usual = evolve(usual, **{o: getattr(options, o) for o in slight if hasattr(options, o)})
    fits = (n for n, (v, own) in DUELS.items() if v == variant and evolve(usual, **own) == options)
    return next(fits, None)


def _card(kind: int, face: str, options: Any) -> int:
    if kind >= at.SCAT:
        return 16 * scat.SUITS.index(face[1]) + scat.RANKS.index(face[0])
    if face == JOKER:
        return golf.JOKER
    if kind == at.CAMBIO:  # jacks play as queens, which leaves their number for the black kings
        rank = "J" if face in ("KS", "KC") else face[0].replace("J", "Q")
        return golf.RANKS.index(rank)
    if options.one_eyed_jacks and face in ("JH", "JS"):
        return golf.ONE_EYED_JACK
    return golf.RANKS.index(face[0])


def _points(kind: int, o: Any) -> tuple[int, ...]:
    """By rank, from 1."""
    if kind >= at.SCAT:
        return *range(2, 11), 10, 10, 10, 11
    if kind == at.CAMBIO:
        return 10, o.black_king, *range(10, 0, -1), o.red_king, o.joker
    return o.court, o.court, o.ten, *range(9, 2, -1), o.two, o.ace, o.king, o.joker


def describe(p: Position, duel: bool) -> Features:
    """The features of a position that the mover's own move has just made."""
    if not duel:
        return scat_table.describe(p) if p[GAME] >= at.SCAT else golf_table.describe(p)
    if p[GAME] == at.GOLF4:
        return golf.describe_four(p)
    return golf.describe_six(p) if p[GAME] == at.GOLF6 else scat.describe(p)
