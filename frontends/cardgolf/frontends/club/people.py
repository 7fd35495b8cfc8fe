"""Whose name each seat of a game bears."""

from cardgolf.engine.results.seating import Seating
from cardgolf.eventstore import Store
from cardgolf.frontends.club import settings


def seats_named_for(store: Store, record: Seating, visitors: set[str]) -> list[int]:
    def person_in(seat: int) -> str | None:
        sitter = record.sitters[seat]
        if not (sitter.visitor and sitter.borrowers):
            return sitter.visitor
        return record.person_in(seat, settings.chosen_name(store, sitter.visitor))

    return [seat for seat in range(len(record.sitters)) if person_in(seat) in visitors]
