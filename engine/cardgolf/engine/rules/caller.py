"""How the engine calls one variant's hooks, and what it does where the variant has none."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardgolf.engine.language import say
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, blame
from cardgolf.engine.rules.scoring import still_in
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.table.effects import Part, int_if_whole
from cardgolf.engine.table.state import TableState

Implementations = Mapping[str, Callable[..., Any]]


class HookCaller:
    def __init__(self, variant: Variant, found: Implementations) -> None:
        self.variant, self.found = variant, found

    def ask(self, hook: str, *arguments: object) -> Any:
        """Call an optional hook; None if the variant has none."""
        try:
            return self.found[hook](*arguments) if hook in self.found else None
        except PLUGIN_FAILURES as error:
            raise self.blame(error, hook) from error

    def blame(self, error: BaseException, hook: str = "") -> Refusal:
        where = f"'s `{hook}`" if hook else ""
        return blame(say("The plugin {name} failed.", name=self.variant.name + where), error)

    def parts(self, table: TableState) -> tuple[tuple[Part, ...], ...]:
        """How each seat's hand counts, where the variant says."""
        worth, scored = self.found.get("worth"), table.layout.scored
        return tuple(
            [
                tuple(worth(table.cards(scored[seat]), table.options))
                if worth and scored and seat in table.seats
                else ()
                for seat in range(table.players)
            ]
        )

    def scores(self, table: TableState, parts: Sequence[Sequence[Part]]) -> tuple[float, ...]:
        if "score" not in self.found:
            return tuple([int_if_whole(sum([p.points for p in hand])) for hand in parts])
        scores = tuple(map(int_if_whole, self.found["score"](table)))
        if len(scores) != table.players:
            raise ValueError(f"`score` gave {len(scores)} scores for {table.players} players")
        return scores

    def winners(self, table: TableState) -> tuple[int, ...]:
        if "winners" in self.found:
            winners = tuple(self.found["winners"](table) or ())
            if not set(winners) <= set(range(table.players)):
                raise ValueError(f"`winners` gave {winners}, which are not all seats")
            return winners
        seats, last_round = next_seats(table), getattr(table.options, "rounds", None)
        if len(seats) > (table.players > 1) and table.round != last_round:
            return ()
        seats = seats or table.seats
        best = (min if self.variant.goal == "low" else max)(table.totals[seat] for seat in seats)
        return tuple(seat for seat in seats if table.totals[seat] == best)


def next_seats(table: TableState) -> tuple[int, ...]:
    """The seats that the next round would be dealt to. A seat that is out stays out."""
    alive = still_in(getattr(table.options, "lives", None), table.totals)
    return tuple([seat for seat in table.seats if seat in alive])
