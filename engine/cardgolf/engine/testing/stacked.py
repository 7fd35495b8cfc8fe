"""A game from a stacked pack, for testing one rule at a time."""

from cardgolf.engine.games import Host, View
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.sight import Sight


class Stacked:
    """A game in memory whose first round deals `cards` first, in that order."""

    def __init__(
        self,
        variant: str,
        cards: str = "",
        players: int | None = None,
        plugins: Plugins | None = None,
        **options: object,
    ) -> None:
        self._host = Host(":memory:", plugins)
        if players is None:  # two, or as near as the game allows
            players = min(self._host.plugins.variant(variant).players, key=lambda n: abs(n - 2))
        names = [f"Player {seat + 1}" for seat in range(players)]
        self._game = self._host.start(variant, names, options, "stacked", [cards])

    def play(self, moves: str, seat: int | None = None) -> "Stacked":
        """Play moves such as `"draw, swap 1, knock"`, each by `seat` or whoever is to move."""
        for move in filter(str.strip, moves.split(",")):
            mover = self._game.turn or 0 if seat is None else seat
            self._game = self._host.move(self._game.id, mover, move)
        return self

    @property
    def turn(self) -> int | None:
        return self._game.turn

    @property
    def moves(self) -> list[str]:
        """The mover's legal moves."""
        return list(self.view(self.turn).moves)

    @property
    def scores(self) -> list[list[float]]:
        """Each finished round's scores."""
        return [list(result.scores) for result in self.view(None).results]

    @property
    def totals(self) -> list[float]:
        return list(self.view(None).totals)

    def view(self, seat: int | None) -> View:
        return self._host.view(self._game, seat)

    def sight(self, seat: int) -> Sight:
        return self._host.sight(self._game, seat)

    def sees(self, seat: int | None, zone: str) -> str:
        """A zone as `seat` sees it now, such as `"? ? 9S KD"`. A gap is `_`."""
        (found,) = (laid for laid in self.view(seat).zones if laid.zone == zone)
        return " ".join("?" if card is None else card or "_" for card in found.cards)
