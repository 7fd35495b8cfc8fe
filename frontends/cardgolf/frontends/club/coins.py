"""The coins for wins. They are taken on reading, since any process may end a game."""

from cardgolf.engine.games import RESULTS
from cardgolf.engine.results.seating import seating_in
from cardgolf.frontends.club.fairness import Result
from cardgolf.frontends.club.visitors import Settled, Visitor


def settle(visitor: Visitor) -> Visitor:
    """The visitor, with the coins for every win so far."""

    def current_id(id: str) -> str:
        return visitor.id if id in visitor.ids else id

    def decide() -> list[Settled]:
        if not visitor.unsettled:
            return []
        rows, settled = RESULTS.rows(visitor.store), []
        for game in sorted(visitor.unsettled):
            if (seating := seating_in(rows, game)) and seating.over:
                earns = Result(seating, current_id).earns_a_coin
                settled.append(Settled(game, int(any(map(earns, seating.seats_of(visitor.ids))))))
        return settled

    visitor.write(decide)
    return visitor
