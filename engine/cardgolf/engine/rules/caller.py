"""How the engine calls one variant's hooks, and what it does where the variant has none."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from cardgolf.engine.language import say
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, blame
from cardgolf.engine.rules.layers import Layer, compose
from cardgolf.engine.rules.scoring import by_team, still_in
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.table.cards import standard_pack
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import POINTS, Part, int_if_whole

T = TypeVar("T")


class HookCaller:
    """A variant's layers of hooks, put together once, so that a call costs only what it must."""

    def __init__(self, variant: Variant, layers: Iterable[Layer]) -> None:
        self.variant, self.teams = variant, tuple[int, ...]()
        fallbacks: Layer = {
            "pack": lambda _: standard_pack(),
            "score": lambda table: self._worths(self.parts(table)),
            "winners": self._usual_winners,
        }
        self.by_name = by_name = compose(layers, fallbacks)
        self.several_movers = "waiting" in by_name or "interruptions" in by_name
        if "waiting" in by_name:
            by_name["deal"], by_name["play"] = (
                self._waiting(by_name[name]) for name in ("deal", "play")
            )
        if "interruptions" in by_name:
            by_name["moves"] = self._with_interruptions(by_name["moves"])

    def ask(self, hook: str, *arguments: object) -> Any:
        """Call an optional hook; None if the variant has none."""
        try:
            return self.by_name[hook](*arguments) if hook in self.by_name else None
        except PLUGIN_FAILURES as error:
            raise self.blame(error, hook) from error

    def blame(self, error: BaseException, hook: str = "") -> Refusal:
        where = f"'s `{hook}`" if hook else ""
        return blame(say("The plugin {name} failed.", name=self.variant.name + where), error)

    def parts(self, table: Table) -> tuple[tuple[Part, ...], ...]:
        """How each seat's hand counts, where the variant says."""
        worth, scored = self.by_name.get("worth"), table.layout.scored
        return tuple(
            [
                tuple(worth(table.cards(scored[seat]), table.options))
                if worth and scored and seat in table.seats
                else ()
                for seat in range(table.players)
            ]
        )

    def scores(self, table: Table, parts: Sequence[Sequence[Part]]) -> tuple[float, ...]:
        if "score" not in self.by_name:
            return tuple(self._worths(parts))
        scores = tuple(map(int_if_whole, by_seat("score", self.by_name["score"](table))))
        if len(scores) != table.players:
            raise ValueError(f"`score` gave {len(scores)} scores for {table.players} players")
        return scores

    def winners(self, table: Table) -> tuple[int, ...]:
        winners = tuple(self.by_name.get("winners", self._usual_winners)(table) or ())
        if not winners:
            return ()
        if not set(winners) <= set(range(table.players)):
            raise ValueError(f"`winners` gave {winners}, which are not all seats")
        teams = self.teams
        return tuple(s for s, t in enumerate(teams) if t in {teams[w] for w in winners}) or winners

    def _worths(self, parts: Sequence[Sequence[Part]]) -> list[float]:
        return [int_if_whole(sum(map(POINTS, hand))) for hand in parts]

    def _usual_winners(self, table: Table) -> list[int]:
        seats, last_round = next_seats(table), getattr(table.options, "rounds", None)
        sides = {self.teams[seat] for seat in seats} if self.teams else seats
        if len(sides) > (table.players > 1) and table.round != last_round:
            return []
        seats, totals = seats or table.seats, by_team(table.totals, self.teams)
        best = (min if self.variant.goal == "low" else max)(totals[seat] for seat in seats)
        return [seat for seat in seats if totals[seat] == best]

    def _waiting(self, hook: Callable[..., None]) -> Callable[..., None]:
        waiting = self.by_name["waiting"]

        def then_wait(table: Table, argument: object) -> None:
            if table.several:  # so that where the turn goes next does not depend on who was last
                table.turn = table.first
            hook(table, argument)
            seats = () if table.round_over else waiting(table) or ()
            if seats or table.several:
                table.wait_for(seats)

        return then_wait

    def _with_interruptions(self, moves: Callable[..., Sequence[str]]) -> Callable[..., list[str]]:
        def every_move(table: Table) -> list[str]:
            own = moves(table) if table.mover in table.waiting else ()
            return [*own, *(self.by_name["interruptions"](table) or ())]

        return every_move


def by_seat(hook: str, answer: Iterable[T]) -> Iterable[T]:
    """A dict would be read as its keys, which look like sound scores or teams."""
    if isinstance(answer, dict | set):
        kind = type(answer).__name__
        raise ValueError(f"`{hook}` must give a list in the order of the seats, not a {kind}")
    return answer


def next_seats(table: Table) -> tuple[int, ...]:
    """The seats that the next round would be dealt to. A seat that is out stays out."""
    if (lives := getattr(table.options, "lives", None)) is None:
        return table.seats
    alive = still_in(lives, table.totals)
    return tuple([seat for seat in table.seats if seat in alive])
