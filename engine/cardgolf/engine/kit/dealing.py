"""Going round the table."""

from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import HAND, STOCK


def around(table: Table, start: int) -> list[int]:
    """The seats that are still in, in the order of play from `start`."""
    return sorted(table.seats, key=lambda seat: (seat - start) % table.players)


def deal_hands(table: Table, count: int | None = None) -> None:
    """Deal each seat `count` cards; or else all, with any odd ones to the first seats."""
    each, odd = (count, 0) if count else divmod(table.count(STOCK), len(table.seats))
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], each + (seat in around(table, table.first)[:odd]))


def holders(table: Table) -> list[int]:
    """The seats that have cards in their hands."""
    return [seat for seat in table.seats if table.count(HAND[seat])]


def next_holder(table: Table, after: int) -> int:
    """The next seat that has cards in its hand; or, if no other has, this one."""
    seat = table.next_seat(after)
    for _ in table.seats:
        if table.count(HAND[seat]):
            return seat
        seat = table.next_seat(seat)
    return after
