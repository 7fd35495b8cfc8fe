"""From keys and clicks to a move. Which taps make which move is the view's to say."""

from collections.abc import Mapping
from string import ascii_lowercase

from attrs import evolve, frozen
from textual.geometry import Region

from cardgolf.engine.games import OfferView, View
from cardgolf.frontends.console.text import numbered
from cardgolf.frontends.terminal.picture import Spot

COMMAND_KEYS = "chilmoqx"


def path(offer: OfferView) -> tuple[Spot, ...]:
    return tuple((tap.zone, tap.slot) for tap in offer.taps)


@frozen
class Tapping:
    view: View
    chosen: tuple[Spot, ...] = ()
    """The first taps of a move that needs more."""
    cursor: Spot | None = None

    @property
    def numbers(self) -> dict[str, list[OfferView]]:
        """By their verb, the moves that are one button, which asks for the number."""
        return numbered(self.view.offers)

    @property
    def targets(self) -> dict[Spot, list[OfferView]]:
        """What can be tapped now, and the moves that each leads towards."""
        targets: dict[Spot, list[OfferView]] = {}
        verbs = {offer.move: verb for verb, alike in self.numbers.items() for offer in alike}
        for offer in self.view.offers:
            if (left := self._left_to_tap(offer)) is not None:
                spots = [spot for tap in left[: None if offer.any_order else 1] for spot in tap]
                # With nothing left to tap, it is a button.
                for spot in spots or [verbs.get(offer.move, offer.move)]:
                    targets.setdefault(spot, []).append(offer)
        return targets

    def _left_to_tap(self, offer: OfferView) -> list[list[Spot]] | None:
        """For each tap, the spots that would do. None if the taps so far rule the offer out."""
        left: list[list[Spot]] = [
            [(tap.zone, slot) for slot in (tap.slot, *(tap.others or ()))] for tap in offer.taps
        ]
        for spot in self.chosen:
            made = [tap for tap in left[: None if offer.any_order else 1] if spot in tap]
            if not made:
                return None
            left.remove(made[0])
        return left

    def tap(self, spot: Spot) -> "Tapping | str":
        """The move that is now complete, or else how things stand."""
        if spot in self.chosen:
            return evolve(self, chosen=self.chosen[: self.chosen.index(spot)])
        if offers := self.targets.get(spot):
            onward = Tapping(self.view, (*self.chosen, spot))
            # A card that can do only one thing needs no tap on another zone.
            left = onward._left_to_tap(offers[0]) or []
            if len(offers) == 1 and all(tap[0][0] != spot[0] for tap in left):
                return offers[0].move
            return onward
        afresh = Tapping(self.view).tap(spot) if self.chosen else self
        return afresh if isinstance(afresh, Tapping) and afresh.chosen else self

    @property
    def card_zones(self) -> list[str]:
        """The zones with cards to tap. Digits mean the cursor's, or else the first."""
        cards = [spot for spot in self.targets if isinstance(spot, tuple) and spot[1]]
        zones = list(dict.fromkeys(zone for zone, _ in cards))
        shared = {zone.zone for zone in self.view.zones if zone.seat is None}
        if len(zones) > 1 and shared.issuperset(zones):
            return []  # the digits then run across all of them
        at = self.cursor[0] if isinstance(self.cursor, tuple) else None
        first = zones.index(at) if at in zones else 0
        return zones[first:] + zones[:first]

    @property
    def keys(self) -> dict[Spot, str]:
        """A digit for a card, and for anything else the first free letter of its name."""
        keys: dict[Spot, str] = {}
        taken = set(COMMAND_KEYS)

        def give(spot: Spot, name: str) -> None:
            free = [c for c in name.lower() + ascii_lowercase if c in set(ascii_lowercase) - taken]
            if free:
                keys[spot] = free[0]
                taken.add(free[0])

        for zone in self.view.zones:  # a pile keeps its letter, even while it cannot be tapped
            if zone.kind == "pile" and zone.seat is None:
                give((zone.zone, None), zone.name)
        targets, with_digits = self.targets, self.card_zones[:1]
        loose = [it for it in targets if isinstance(it, tuple) and it[1] and not with_digits]
        for number, spot in enumerate(targets, 1):
            if spot in loose[:9]:
                keys[spot] = str(loose.index(spot) + 1)
            elif isinstance(spot, str) and self.chosen and not with_digits and not loose:
                keys[spot] = str(number) if number < 10 else ""
            elif isinstance(spot, str):
                give(spot, spot)
            elif spot[1] is None and spot not in keys:
                give(spot, spot[0])
            elif spot[1] and spot[1] <= 10 and spot[0] in with_digits:
                keys[spot] = str(spot[1] % 10)
            elif spot[1] and (spot[0] in with_digits or loose):
                give(spot, "")
        return {spot: key for spot, key in keys.items() if key and spot in targets}

    def tabbed(self) -> "Tapping":
        """With the cursor, and so the digits, on the next zone."""
        zones = self.card_zones[1:2] or self.card_zones
        spots = [spot for spot in self.targets if not zones or spot[0] == zones[0]]
        return evolve(self, cursor=spots[0]) if spots else self

    def steered(self, dx: int, dy: int, places: Mapping[Spot, Region]) -> "Tapping":
        """With the cursor on the nearest target in that direction."""
        spots = [spot for spot in (*self.targets, *self.chosen) if spot in places]
        if self.cursor not in spots:
            return evolve(self, cursor=spots[0] if spots else None)
        x, y = places[self.cursor].center
        ahead: dict[Spot, float] = {}
        for spot in spots:
            across, down = places[spot].center[0] - x, 2 * (places[spot].center[1] - y)
            if (along := across * dx + down * dy) > 0:
                ahead[spot] = along + 3 * abs(across * dy + down * dx)
        return evolve(self, cursor=min(ahead, key=ahead.__getitem__, default=self.cursor))
