"""What many card games share: dealing, tricks, sets and runs, and choosing several cards."""

from cardgolf.engine.kit.choices import Choice
from cardgolf.engine.kit.combinations import by_rank, each_card, pips, runs, sets, sums
from cardgolf.engine.kit.dealing import around, deal_hands, holders, next_holder
from cardgolf.engine.kit.tricks import (
    ACES_HIGH,
    TAKEN,
    TRICK_COUNTERS,
    TRICK_ZONES,
    Ranking,
    follow_suit,
    play_to_trick,
    prompt_to_play,
    ranking,
    suit_led,
    taken,
    why_not_follow,
    win_cheaply,
)
from cardgolf.engine.kit.words import suit_name

__all__ = [
    "ACES_HIGH",
    "TAKEN",
    "TRICK_COUNTERS",
    "TRICK_ZONES",
    "Choice",
    "Ranking",
    "around",
    "by_rank",
    "deal_hands",
    "each_card",
    "follow_suit",
    "holders",
    "next_holder",
    "pips",
    "play_to_trick",
    "prompt_to_play",
    "ranking",
    "runs",
    "sets",
    "suit_led",
    "suit_name",
    "sums",
    "taken",
    "why_not_follow",
    "win_cheaply",
]
