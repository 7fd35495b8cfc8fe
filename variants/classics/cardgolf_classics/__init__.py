"""Ten well-known games, each in a module of its own, written with the public names alone."""

from functools import partial
from pathlib import Path

from cardgolf.engine import Variant

classic = partial(Variant, catalogues=Path(__file__).with_name("catalogues"), gives_way=True)


def trained(name: str) -> list[Path]:
    return [Path(__file__).with_name("weights") / f"{name}.zip"]


def by_suit(ranks: str) -> dict[str, str]:
    """`faces` for a hand that is sorted by suit, with red and black in turn."""
    return {rank + suit: "" for suit in "CDSH" for rank in ranks}


def by_rank(ranks: str) -> dict[str, str]:
    return {rank + suit: "" for rank in ranks for suit in "CDSH"}
