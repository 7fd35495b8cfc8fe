"""Eight-card Golf: Six-card Golf with a fourth column."""

from cardgolf.engine import GRID, Variant, grid, hookimpl

RULES = """
Turn up your eight cards one by one, and pair them in columns for the lowest score.

Each player gets eight cards face down, in two rows of four, and flips {flips} of them.

On your turn, draw the top card of the stock, and then swap it for one of your cards or discard it.
Or take the top discard in place of one of your cards. A card swapped in lies face up. {last_turn}

A joker scores {joker}, a king {king}, an ace {ace}, a two {two}, three to nine their face, a ten
{ten}, and a jack or a queen {court}. Two cards of one rank in a column score 0. The lowest total
after the last round wins.
"""


@hookimpl
def variant() -> Variant:
    return Variant(
        name="golf8",
        title="Eight-card Golf",
        extends="golf6",
        rules=RULES,
        zones=[grid(GRID, columns=4)],
        defaults={"preset": "classic", "last_turn": True, "packs": 2, "jokers": 2, "joker": -5},
    )


@hookimpl
def hand_size() -> int:
    return 8
