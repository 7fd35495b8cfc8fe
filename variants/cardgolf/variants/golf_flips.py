"""House rules for turning cards up, in the Golf games that are played face up."""

from collections.abc import Generator, Sequence

from attrs import frozen

from cardgolf.engine import GRID, Table, house_rule, option
from cardgolf.variants import golf

GROUP = "Turns"
FLIPS = "Cards turned up at the start"
LAST_TURN = "The others get one more turn when a grid is all face up"
AFTER_ONE_MORE = "When one player's cards are all face up, everyone else has one last turn."
AT_ONCE = "The round ends at once when one player's cards are all face up."

Moves = Generator[None, Sequence[str], Sequence[str]]
Playing = Generator[None, None, None]


def flips(table: Table) -> list[str]:
    return [f"flip {slot}" for slot in table.face_down(GRID[table.turn])]


def _or_flip(table: Table) -> Moves:
    moves = yield
    return [*moves, *flips(table)] if "draw" in moves else moves


def _discard_late(table: Table, move: str) -> Playing:
    late = any(len(table.face_down(GRID[seat])) <= 1 for seat in table.seats)
    if move == "discard" and late and not table.options.flip_on_discard:
        golf.play_turn(table, move)
        table.notes["phase"] = "may flip"
        return
    if move == "skip":
        table.notes["phase"] = "turn"
    yield


def _or_skip(table: Table) -> Moves:
    moves = yield
    return [*moves, "skip"] if table.notes.get("phase") == "may flip" else moves


def _prompt_late(table: Table) -> Generator[None, str, str]:
    prompt = yield
    return "Flip one of your cards, or skip." if table.notes.get("phase") == "may flip" else prompt


def _or_knock(table: Table) -> Moves:
    moves = yield
    may = "draw" in moves and table.closer is None and len(flips(table)) <= 2
    return [*moves, "knock"] if may else moves


def _knock(table: Table, move: str) -> Playing:
    if move == "knock":
        table.show(GRID[table.turn], table.face_down(GRID[table.turn]))
    yield


def _skip_is_possible() -> Moves:
    return [*(yield), "skip"]


def _knock_is_possible() -> Moves:
    return [*(yield), "knock"]


@frozen
class Options(golf.Options):
    flip_on_discard: bool = option(
        False,
        "After discarding a drawn card, flip one of yours",
        group=GROUP,
        rule="After discarding a drawn card, flip one of yours.",
        otherwise="Discarding turns no card up.",
    )
    flip_as_turn: bool = house_rule(
        False,
        "Flipping a card may be a whole turn",
        group=GROUP,
        rule="Instead of drawing or taking, you may flip one of your cards.",
        moves=_or_flip,
    )
    flip_late: bool = house_rule(
        False,
        "Late in a round, you may flip after discarding",
        group=GROUP,
        rule="But once any player has at most one card face down, you may flip one of yours after"
        " discarding a drawn card.",
        moves=_or_skip,
        play=_discard_late,
        prompt=_prompt_late,
        possible_moves=_skip_is_possible,
    )
    knock: bool = house_rule(
        False,
        "Knock with one or two cards face down",
        group=GROUP,
        rule="With one or two cards face down you may knock, which turns them up. Ruling: nobody"
        " knocks in the last turns.",
        moves=_or_knock,
        play=_knock,
        possible_moves=_knock_is_possible,
    )
