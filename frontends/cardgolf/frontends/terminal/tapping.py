"""From keys and clicks to a move. Which taps make which move is the view's to say."""

from collections.abc import Mapping
from string import ascii_lowercase

from attrs import evolve, frozen
from textual.geometry import Region

from cardgolf.engine.games import OfferView, View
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
    def targets(self) -> dict[Spot, list[OfferView]]:
        """What can be tapped now, and the moves that each leads towards."""
        targets: dict[Spot, list[OfferView]] = {}
        for offer in self.view.offers:
            steps = (*path(offer), offer.move)  # with nothing left to tap, it is a button
            if steps[: len(self.chosen)] == self.chosen:
                targets.setdefault(steps[len(self.chosen)], []).append(offer)
        return targets

    def tap(self, spot: Spot) -> "Tapping | str":
        """The move that is now complete, or else how things stand."""
        if spot in self.chosen:
            return evolve(self, chosen=self.chosen[: self.chosen.index(spot)])
        if offers := self.targets.get(spot):
            if len(offers) == 1 and len(offers[0].taps) <= len(self.chosen) + 1:
                return offers[0].move
            return Tapping(self.view, (*self.chosen, spot))
        afresh = Tapping(self.view).tap(spot) if self.chosen else self
        return afresh if isinstance(afresh, Tapping) and afresh.chosen else self

    @property
    def card_zones(self) -> list[str]:
        """The zones with cards to tap. Digits mean the cursor's, or else the first."""
        cards = [spot for spot in self.targets if isinstance(spot, tuple) and spot[1]]
        zones = list(dict.fromkeys(zone for zone, _ in cards))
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
        targets, numbered = self.targets, self.card_zones[:1]
        for number, spot in enumerate(targets, 1):
            if isinstance(spot, str) and self.chosen and not numbered:
                keys[spot] = str(number) if number < 10 else ""
            elif isinstance(spot, str):
                give(spot, spot)
            elif spot[1] is None and spot not in keys:
                give(spot, spot[0])
            elif spot[1] and spot[1] <= 10 and spot[0] in numbered:
                keys[spot] = str(spot[1] % 10)
            elif spot[1] and spot[0] in numbered:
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
