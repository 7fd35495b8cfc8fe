"""One variant with its options and players settled, and its hooks picked once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

from attrs import asdict

from cardgolf.engine.language import say
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.caller import HookCaller, Implementations
from cardgolf.engine.rules.options import read_options
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.table.cards import read_cards, standard_pack
from cardgolf.engine.table.effects import Part, int_if_whole
from cardgolf.engine.table.zones import Layout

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
        remake: Callable[..., "Rules"],
    ) -> None:
        self.variant, self._remake = variant, remake
        self.hooks = HookCaller(variant, hooks)
        self.options: Any = read_options(variant.options, variant.presets, options)
        self.players = variant.players[0] if players is None else players
        most = self.hooks.ask("most_players", self.options) or variant.players[-1]
        if self.players not in variant.players or self.players > most:
            counts = {"least": variant.players[0], "most": most, "found": self.players}
            limits = say("{title} is for {least} to {most} players, not {found}.")
            if most < variant.players[-1]:
                limits = say(
                    "{title} is for {least} to {most} players with these options, not {found}."
                )
            raise Refusal("bad_request", say(limits.text, title=say(variant.title), **counts))
        self.pack: tuple[str, ...] = tuple(self.hooks.ask("pack", self.options) or standard_pack())
        if len(self.pack) > MAX_PACK or not all(
            isinstance(face, str) and FACE.fullmatch(face) for face in set(self.pack) - _USUAL
        ):
            raise self.hooks.blame(
                ValueError(f"a pack is up to {MAX_PACK} texts of 1 to 12 characters, no spaces")
            )
        self.layout = Layout(variant.zones, self.players)
        self.hands = self.layout.scored
        """By seat, the zone that is turned up at the showdown."""

    def value(self, faces: Sequence[str]) -> float | None:
        """A hand's value, unchecked and quick; None where the variant gives none."""
        parts: Sequence[Part] | None = self.hooks.ask("worth", faces, self.options)
        return None if parts is None else sum([part.points for part in parts])

    def worth(self, cards: Iterable[str]) -> tuple[float, list[tuple[list[str], Part]]]:
        """The value of a hand as people type it, and each part with its cards."""
        if "worth" not in self.hooks.found:
            raise Refusal("bad_request", f"{self.variant.title} gives no value to a hand alone.")
        faces = read_cards(cards, self.pack)
        size = self.hooks.ask("hand_size", self.options)
        if size not in (None, len(faces)):
            raise Refusal(
                "bad_request", f"A hand in {self.variant.title} has {size} cards, not {len(faces)}."
            )
        parts: Sequence[Part] = self.hooks.ask("worth", faces, self.options)
        value = int_if_whole(sum(part.points for part in parts))
        return value, [([faces[slot - 1] for slot in part.slots], part) for part in parts]

    def possible_moves(self) -> Sequence[str] | None:
        """Every move that can ever be legal, where the variant lists them."""
        moves: Sequence[str] | None = self.hooks.ask("possible_moves", self.options, self.players)
        return moves

    def __reduce__(self) -> tuple[Any, ...]:
        """Hooks cannot be sent to another process, so it makes these rules from its own plugins."""
        return self._remake, (self.variant.name, self.players, asdict(self.options))

    def __deepcopy__(self, _: object) -> Self:
        return self
