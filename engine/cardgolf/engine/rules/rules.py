"""One variant with its options and players settled, and its hooks picked once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Self

from attrs import asdict, evolve, frozen

from cardgolf.engine.language import Phrase, say
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.caller import HookCaller, by_seat
from cardgolf.engine.rules.layers import Layer
from cardgolf.engine.rules.options import house_rules_on, read_options
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.table.cards import read_cards, standard_pack
from cardgolf.engine.table.values import POINTS, Part, int_if_whole
from cardgolf.engine.table.zones import Layout

MAX_PACK = 1000
_USUAL = frozenset(standard_pack(jokers=1))
FACE = re.compile(r"[^\s,;]{1,12}")


@frozen
class Definition:
    """A variant at one version of its rules, with all that it inherits."""

    variant: Variant
    versions: tuple[int, ...]
    """Its own, then that of the game which it extends, and so on."""
    lineage: tuple[str, ...]
    """The names of those games."""
    layers: tuple[Layer, ...]
    house_rules: Mapping[str, Layer]
    """By the name of the option that puts each in force."""


class Rules:
    """Made by `Plugins.rules`. It holds no cards, so any number of games may share it."""

    def __init__(
        self,
        definition: Definition,
        players: int,
        options: Mapping[str, object],
        remake: Callable[..., "Rules"],
    ) -> None:
        variant, self._definition, self._remake = definition.variant, definition, remake
        self.versions, self.lineage = definition.versions, definition.lineage
        self.options: Any = read_options(variant.options, variant.presets, options)
        house_rules = [definition.house_rules[name] for name in house_rules_on(self.options)]
        described = {"variant": lambda: definition.variant}
        self.hooks = HookCaller(variant, [*definition.layers, described, *house_rules])
        self.variant: Variant = self.hooks.ask("variant")
        variant = self.hooks.variant = self.variant
        self.players = players
        self.most_players = most = self._most_players(self.options)
        if self.players not in variant.players or self.players > most:
            counts: dict[str, object] = {
                "least": variant.players[0],
                "most": most,
                "found": self.players,
            }
            limits = say("{title} is for {least} to {most} players, not {found}.")
            if most < variant.players[-1]:
                limits = say(
                    "{title} is for {least} to {most} players with these options, not {found}."
                )
            elif most == 1:
                limits = say("{title} is for one player, not {found}.")
            elif len(variant.players) == 1:
                limits = say("{title} is for exactly {most} players, not {found}.")
            if variant.players[0] < self.players < most:
                limits = say("{title} is for {allowed} players, not {found}.")
                counts["allowed"] = ", ".join(str(n) for n in variant.players if n <= most)
            why = say(limits.text, title=say(variant.title), **counts)
            for option, value in self.for_more_players().items() if players > most else ():
                advice = say("For more, set {option} to {value}.", option=option, value=value)
                why = Phrase("{why} {advice}", {"why": why, "advice": advice})
            raise Refusal("bad_request", why)
        self.pack: tuple[str, ...] = tuple(self.hooks.ask("pack", self.options) or standard_pack())
        if len(self.pack) > MAX_PACK or not all(
            isinstance(face, str) and FACE.fullmatch(face) for face in set(self.pack) - _USUAL
        ):
            raise self.hooks.blame(
                ValueError(f"a pack is up to {MAX_PACK} texts of 1 to 12 characters, no spaces")
            )
        self.hand_size: int | None = self.hooks.ask("hand_size", self.options)
        self.teams = self.hooks.teams = self._teams()
        """Each seat's team, from 0; empty where each plays alone."""
        as_one = bool(self.teams and variant.partnerships)
        self.layout = Layout(variant.zones, self.players, variant.faces, self.teams, as_one)
        self.starting_total = int_if_whole(self.hooks.ask("starting_total", self.options) or 0)
        self.hands = self.layout.scored
        """By seat, the zone that the usual showdown turns up."""

    def value(self, faces: Sequence[str]) -> float | None:
        """A hand's value, unchecked and quick; None where the variant gives none."""
        parts: Sequence[Part] | None = self.hooks.ask("worth", faces, self.options)
        return None if parts is None else sum(map(POINTS, parts))

    def worth(self, cards: Iterable[str]) -> tuple[float, list[tuple[list[str], Part]]]:
        """The value of a hand as people type it, and each part with its cards."""
        if "worth" not in self.hooks.by_name:
            raise Refusal("bad_request", f"{self.variant.title} gives no value to a hand alone.")
        faces = read_cards(cards, self.pack)
        size = self.hand_size
        if size not in (None, len(faces)):
            raise Refusal(
                "bad_request", f"A hand in {self.variant.title} has {size} cards, not {len(faces)}."
            )
        parts: Sequence[Part] = self.hooks.ask("worth", faces, self.options)
        value = int_if_whole(sum(map(POINTS, parts)))
        return value, [([faces[slot - 1] for slot in part.slots], part) for part in parts]

    def possible_moves(self) -> Sequence[str] | None:
        """Every move that can ever be legal, where the variant lists them."""
        moves: Sequence[str] | None = self.hooks.ask(
            "possible_moves", self.options, self.players, self.hand_size
        )
        return moves

    def _teams(self) -> tuple[int, ...]:
        if "teams" not in self.hooks.by_name and 0 < self.variant.partnerships < self.players:
            return tuple(seat % self.variant.partnerships for seat in range(self.players))
        try:
            teams = tuple(
                by_seat("teams", self.hooks.ask("teams", self.options, self.players) or ())
            )
        except ValueError as error:
            raise self.hooks.blame(error, "teams") from error
        except Refusal as refusal:  # the hook may itself refuse this many players
            if isinstance(refusal.__cause__, Refusal):
                raise refusal.__cause__ from None
            raise
        if teams and (len(teams) != self.players or set(teams) != set(range(max(*teams, 1) + 1))):
            cause = ValueError("each seat has one of two or more teams, numbered from 0")
            raise self.hooks.blame(cause, "teams")
        return teams

    def __eq__(self, other: object) -> bool:
        """Rules that are made again are the same game, so what a bot knows of them is kept."""
        return (
            isinstance(other, Rules)
            and other._definition is self._definition
            and (other.players, other.options) == (self.players, self.options)
        )

    def __hash__(self) -> int:
        return id(self._definition) + self.players

    def __reduce__(self) -> tuple[Any, ...]:
        """Hooks cannot be sent to another process, so it makes these rules from its own plugins."""
        return self._remake, (self.variant.name, self.players, asdict(self.options), self.versions)

    def __deepcopy__(self, _: object) -> Self:
        return self

    def for_more_players(self) -> dict[str, int]:
        """One option, such as the number of packs, of which one more would seat more players."""
        for info in self.variant.option_infos():
            value = getattr(self.options, info.name)
            if info.type == "int" and value < (info.high or 0):
                more = {info.name: value + 1}
                if self._most_players(evolve(self.options, **more)) > self.most_players:
                    return more
        return {}

    def _most_players(self, options: Any) -> int:
        return self.hooks.ask("most_players", options) or self.variant.players[-1]
