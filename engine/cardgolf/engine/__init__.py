"""What a variant or a bot is written with. It knows no game by name, and does no I/O.

Stored games are in `cardgolf.engine.games`, and a plugin's tests in `cardgolf.engine.testing`.
"""

from cardgolf.engine import kit
from cardgolf.engine.language import Language, Phrase, say
from cardgolf.engine.match import Match
from cardgolf.engine.plugins.hooks import hookimpl
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.options import OptionInfo, Options, house_rule, option
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.variant import Offer, Tap, Variant
from cardgolf.engine.sight import Bot, Sight
from cardgolf.engine.table.cards import GAP, JOKER, RANKS, SUITS, rank, standard_pack, suit
from cardgolf.engine.table.counters import counter
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import Part
from cardgolf.engine.table.zones import (
    DISCARD,
    DRAWN,
    GRID,
    HAND,
    STOCK,
    TRICK,
    each_seat,
    grid,
    hand,
    pile,
    row,
    trick,
)

__all__ = [
    "DISCARD",
    "DRAWN",
    "GAP",
    "GRID",
    "HAND",
    "JOKER",
    "RANKS",
    "STOCK",
    "SUITS",
    "TRICK",
    "Bot",
    "Language",
    "Match",
    "Offer",
    "OptionInfo",
    "Options",
    "Part",
    "Phrase",
    "Plugins",
    "Refusal",
    "Rules",
    "Sight",
    "Table",
    "Tap",
    "Variant",
    "counter",
    "each_seat",
    "grid",
    "hand",
    "hookimpl",
    "house_rule",
    "kit",
    "option",
    "pile",
    "rank",
    "row",
    "say",
    "standard_pack",
    "suit",
    "trick",
]
