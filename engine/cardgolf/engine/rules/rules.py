"""One variant with its options and players settled, and its hooks picked once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from cardgolf.engine.plugins.hooks import Variant
from cardgolf.engine.refusals import Refusal, blame
from cardgolf.engine.rules.options import read_options, whole
from cardgolf.engine.table.cards import read_cards, standard_pack
from cardgolf.engine.table.effects import Part
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.zones import Layout

Implementations = Mapping[str, Callable[..., Any]]

MAX_PACK = 1000
_USUAL = frozenset(standard_pack(jokers=1))
FACE = re.compile(r"[^\s,;]{1,12}")


class Rules:
    """Made by `Plugins.rules`. It holds no cards, so any number of games may share it."""

    def __init__(
        self,
        variant: Variant,
        hooks: Implementations,
        players: int | None,
        options: Mapping[str, object],
    ) -> None:
        self.variant = variant
        self._hooks = hooks
        self.options: Any = read_options(variant.options, variant.presets, options)
        self.players = variant.players[0] if players is None else players
        most = self._ask("most_players", self.options) or variant.players[-1]
        if self.players not in variant.players or self.players > most:
            more = " with these options" * (most < variant.players[-1])
            raise Refusal(
                "bad_request",
                f"{variant.title} is for {variant.players[0]} to {most} players{more},"
                f" not {self.players}.",
            )
        self.pack: tuple[str, ...] = tuple(self._ask("pack", self.options) or standard_pack())
        if len(self.pack) > MAX_PACK or not all(
            isinstance(face, str) and FACE.fullmatch(face) for face in set(self.pack) - _USUAL
        ):
            raise self._blame(
                ValueError(f"a pack is up to {MAX_PACK} texts of 1 to 12 characters, no spaces")
            )
        self._layout = Layout(variant.zones, self.players)
        self.hands = self._layout.scored
        """By seat, the zone that is turned up at the showdown."""

    def value(self, faces: Sequence[str]) -> float | None:
        """A hand's value, unchecked and quick; None where the variant gives none."""
        parts: Sequence[Part] | None = self._ask("worth", faces, self.options)
        return None if parts is None else sum([part.points for part in parts])

    def worth(self, cards: Iterable[str]) -> tuple[float, list[tuple[list[str], Part]]]:
        """The value of a hand as people type it, and each part with its cards."""
        if "worth" not in self._hooks:
            raise Refusal("bad_request", f"{self.variant.title} gives no value to a hand alone.")
        faces = read_cards(cards, self.pack)
        size = self._ask("hand_size", self.options)
        if size not in (None, len(faces)):
            raise Refusal(
                "bad_request", f"A hand in {self.variant.title} has {size} cards, not {len(faces)}."
            )
        parts: Sequence[Part] = self._ask("worth", faces, self.options)
        value = whole(sum(part.points for part in parts))
        return value, [([faces[slot - 1] for slot in part.slots], part) for part in parts]

    def possible_moves(self) -> Sequence[str] | None:
        """Every move that can ever be legal, where the variant lists them."""
        moves: Sequence[str] | None = self._ask("possible_moves", self.options, self.players)
        return moves

    def _ask(self, hook: str, *arguments: object) -> Any:
        """Call an optional hook; None if the variant has none."""
        try:
            return self._hooks[hook](*arguments) if hook in self._hooks else None
        except Exception as error:
            raise self._blame(error, hook) from error

    def _blame(self, error: Exception, hook: str = "") -> Refusal:
        where = f"'s `{hook}`" if hook else ""
        return blame(f"The plugin {self.variant.name}{where}", error)

    def _parts(self, table: Table) -> tuple[tuple[Part, ...], ...]:
        """How each seat's hand counts, where the variant says."""
        worth, scored = self._hooks.get("worth"), self._layout.scored
        return tuple(
            [
                tuple(worth(table.cards(scored[seat]), self.options))
                if worth and scored and seat in table.seats
                else ()
                for seat in range(self.players)
            ]
        )

    def _scores(self, table: Table, parts: Sequence[Sequence[Part]]) -> tuple[float, ...]:
        if "score" not in self._hooks:
            return tuple([whole(sum([p.points for p in hand])) for hand in parts])
        scores = tuple(map(whole, self._hooks["score"](table)))
        if len(scores) != self.players:
            raise ValueError(f"`score` gave {len(scores)} scores for {self.players} players")
        return scores

    def _still_in(self, table: Table) -> tuple[int, ...]:
        lives = getattr(self.options, "lives", None)
        if lives is None:
            return table.seats
        return tuple(seat for seat in table.seats if table.totals[seat] < lives)

    def _winners(self, table: Table) -> tuple[int, ...]:
        if "winners" in self._hooks:
            winners = tuple(self._hooks["winners"](table) or ())
            if not set(winners) <= set(range(self.players)):
                raise ValueError(f"`winners` gave {winners}, which are not all seats")
            return winners
        seats = self._still_in(table)
        if len(seats) > (self.players > 1) and table.round != getattr(self.options, "rounds", None):
            return ()
        seats = seats or table.seats
        best = (min if self.variant.goal == "low" else max)(table.totals[seat] for seat in seats)
        return tuple(seat for seat in seats if table.totals[seat] == best)
