"""How the engine calls one variant's hooks, and what it does where the variant has none."""

from collections.abc import Callable, Container, Iterable, Sequence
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

DECLINE = "decline"
"""The move by which a seat lets a moment go by that is held open for it."""


class HookCaller:
    """A variant's layers of hooks, put together once, so that a call costs only what it must."""

    def __init__(self, variant: Variant, layers: Iterable[Layer]) -> None:
        self.variant, self.teams = variant, tuple[int, ...]()
        fallbacks: Layer = {
            "pack": lambda _: standard_pack(),
            "score": lambda table: self._worths(self.parts(table, table.layout.scored)),
            "showdown": self._usual_showdown,
            "dealt_in": _with_lives_left,
            "winners": self._usual_winners,
        }
        self.by_name = by_name = compose(layers, fallbacks)
        self.counts_hands = "score" in by_name or "worth" in by_name
        """Whether a round can be scored in the short way."""
        self.several_movers = "waiting" in by_name or "interruptions" in by_name
        if "waiting" in by_name:
            by_name["deal"], by_name["play"] = (
                self._waiting(by_name[name]) for name in ("deal", "play")
            )
        if "interruptions" in by_name:
            by_name["moves"] = self._with_interruptions(by_name["moves"])
            by_name["deal"], by_name["play"] = (
                _holding_open(by_name[name]) for name in ("deal", "play")
            )

    def ask(self, hook: str, *arguments: object) -> Any:
        """Call an optional hook; None if the variant has none."""
        try:
            return self.by_name[hook](*arguments) if hook in self.by_name else None
        except PLUGIN_FAILURES as error:
            raise self.blame(error, hook) from error

    def blame(self, error: BaseException, hook: str = "") -> Refusal:
        where = f"'s `{hook}`" if hook else ""
        return blame(say("The plugin {name} failed.", name=self.variant.name + where), error)

    def parts(self, table: Table, shown: Container[str]) -> list[Sequence[Part]]:
        """By seat, how its hand counts, if that is among those `shown` and the variant says."""
        worth, scored = self.by_name.get("worth"), table.layout.scored
        return [
            tuple(worth(table.cards(scored[seat]), table.options))
            if worth and scored and seat in table.seats and scored[seat] in shown
            else ()
            for seat in range(table.players)
        ]

    def scores(self, table: Table, parts: Sequence[Sequence[Part]] = ()) -> Sequence[float]:
        """What `score` or `worth` gives each seat. Give the hands' `parts` if they are known."""
        if "score" in self.by_name:
            scores = [*map(int_if_whole, by_seat("score", self.by_name["score"](table)))]
        else:
            scores = self._worths(parts or self.parts(table, table.layout.scored))
        if len(scores) != table.players:
            raise ValueError(f"`score` gave {len(scores)} scores for {table.players} players")
        return by_team(scores, self.teams) if table.layout.as_one else scores

    def next_seats(self, table: Table) -> tuple[int, ...]:
        """The seats that the next round would be dealt to. A seat that is out stays out."""
        wanted = self.by_name.get("dealt_in", _with_lives_left)(table)
        return tuple([seat for seat in table.seats if seat in wanted])

    def winners(self, table: Table) -> tuple[int, ...] | None:
        """After a round: None if the game goes on, and else who has won, if anyone."""
        winners = table.winners
        if winners is None:
            winners = tuple(self.by_name.get("winners", self._usual_winners)(table) or ())
            if not winners:
                return None
        if not set(winners) <= set(range(table.players)):
            raise ValueError(f"the winners {winners} are not all seats")
        teams = self.teams
        return tuple(s for s, t in enumerate(teams) if t in {teams[w] for w in winners}) or winners

    def _usual_showdown(self, table: Table) -> None:
        """What a wrapper of `showdown` yields to. With no such hook, `scored` says all this."""
        if self.counts_hands:
            scores = self.scores(table)
            for zone in table.layout.scored:
                table.show(zone)
            for seat in [side[0] for side in table.sides] if table.layout.as_one else table.seats:
                table.award(seat, scores[seat], say("The cards"), quiet=True)

    def _worths(self, parts: Sequence[Sequence[Part]]) -> list[float]:
        return [int_if_whole(sum(map(POINTS, hand))) for hand in parts]

    def _usual_winners(self, table: Table) -> list[int]:
        seats = self.next_seats(table)
        sides = {self.teams[seat] for seat in seats} if self.teams else seats
        totals = by_team(table.totals, self.teams, table.layout.as_one)
        if len(sides) > (table.players > 1) and _goes_on(table, totals):
            return []
        seats = seats or table.seats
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
            awaited, interruptions = table.mover in table.waiting, self.by_name["interruptions"]
            if table.held_open:
                return [*(interruptions(table) or ()), DECLINE] if awaited else []
            return [*(moves(table) if awaited else ()), *(interruptions(table) or ())]

        return every_move


def _holding_open(hook: Callable[..., None]) -> Callable[..., None]:
    """Of a moment's moves, the variant hears only the one that ends it."""

    def play(table: Table, move: object) -> None:
        if table.held is not None:
            if move == DECLINE and len(table.several) > 1:
                return table.wait_for(set(table.several) - {table.mover})
            table.turn, table.several, table.held = table.held, (), None
        hook(table, move)
        seats, table.open_to = table.open_to, ()
        if seats and not table.round_over:
            table.held = table.turn
            table.wait_for(seats)
        return None

    return play


def _goes_on(table: Table, totals: Sequence[float]) -> bool:
    options = table.options
    if hasattr(options, "rounds") or hasattr(options, "lives"):
        return table.round != getattr(options, "rounds", None)
    return hasattr(options, "target") and max(totals) < options.target


def by_seat(hook: str, answer: Iterable[T]) -> Iterable[T]:
    """A dict would be read as its keys, which look like sound scores or teams."""
    if isinstance(answer, dict | set):
        kind = type(answer).__name__
        raise ValueError(f"`{hook}` must give a list in the order of the seats, not a {kind}")
    return answer


def _with_lives_left(table: Table) -> tuple[int, ...]:
    lives = getattr(table.options, "lives", None)
    return table.seats if lives is None else still_in(lives, table.totals)
