"""What a visitor owns: games, coins, card backs and the page's preferences."""

import json
from datetime import date
from typing import Any, ClassVar

from attrs import Factory, define

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Summary, summary
from cardgolf.frontends.languages import LANGUAGES
from cardgolf.frontends.web.server.journal import Journal, Note
from cardgolf.frontends.web.server.keys import Keys
from cardgolf.frontends.web.server.players import is_bot

PRICES = {"rushnyk": 0, "kalyna": 3, "stars": 5, "tree": 8}
PREFERENCES: dict[str, tuple[Any, ...]] = {
    "language": ("auto", *LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "sound": (True, False),
    "confirm": (False, True),
    "back": tuple(PRICES),
}
"""The choices for each, the default first."""


@define
class Visitor(Journal):
    KIND: ClassVar = "visitor"
    preferences: dict[str, Any] = Factory(lambda: {k: v[0] for k, v in PREFERENCES.items()})
    seats: dict[str, set[int]] = Factory(dict)
    """By game."""
    at_stake: set[str] = Factory(set)
    """The games that may yet earn a coin."""
    prizes: set[str] = Factory(set)
    coins: int = 0
    backs: list[str] = Factory(lambda: [back for back, price in PRICES.items() if not price])
    subscriber: bool = False
    last_reward: str = ""

    def sit(self, game: Game, seat: int) -> None:
        start = json.loads(next(self.store.read(game.id)).data)
        stake = not (game.over or start["seeded"] or start["stack"] or start["fork"])
        self.write(lambda: [("sat", {"game": game.id, "seat": seat, "stake": stake})])

    def settle(self) -> None:
        """Take the coins for wins. It is done on reading, since any process may end a game."""

        def decide() -> list[Note]:
            games = (summary(self.store, game) for game in sorted(self.at_stake))
            ended = [game for game in games if game and game.over]
            return [("settled", {"game": g.game, "coins": int(self._earned(g))}) for g in ended]

        self.write(decide)

    def reward(self, day: date) -> int:
        """What a claim on that day would give."""
        return 1 + self.subscriber if day.isoformat() > self.last_reward else 0

    def claim(self, day: date) -> int:
        def decide() -> list[Note]:
            coins = self.reward(day)
            return [("rewarded", {"day": day.isoformat(), "coins": coins})] if coins else []

        return sum(data["coins"] for _, data in self.write(decide))

    def buy(self, back: str) -> None:
        if back not in PRICES:
            raise Refusal("bad_request", f"`back` must be one of: {', '.join(PRICES)}.")

        def decide() -> list[Note]:
            chosen: Note = ("chose", {"key": "back", "value": back})
            if back in self.backs:
                return [chosen]
            if self.coins < (price := PRICES[back]):
                raise Refusal("forbidden", f"It costs {price} coins, and you have {self.coins}.")
            return [("bought", {"back": back, "coins": price}), chosen]

        self.write(decide)

    def choose(self, key: str, value: object) -> None:
        choices = self.read().backs if key == "back" else PREFERENCES[key]
        if type(value) is not type(choices[0]) or value not in choices:
            listed = ", ".join(str(choice).lower() for choice in choices)
            raise Refusal("bad_request", f"`{key}` must be one of: {listed}.")
        self.write(lambda: [("chose", {"key": key, "value": value})])

    def subscribe(self, on: bool) -> None:
        self.write(lambda: [] if on == self.subscriber else [("subscribed", {"on": on})])

    def _earned(self, game: Summary) -> bool:
        keys = Keys(self.store, game.game).read()
        if any(len(keys.held_by(key.visitor)) > 1 for key in keys.tokens.values()):
            return False
        return any(s in game.winners and not is_bot(game.seats[s]) for s in keys.held_by(self.id))

    def _on_sat(self, game: str, seat: int, stake: bool) -> None:
        if stake and game not in self.seats:
            self.at_stake.add(game)
        self.seats.setdefault(game, set()).add(seat)

    def _on_settled(self, game: str, coins: int) -> None:
        self.at_stake.discard(game)
        self.coins += coins
        if coins:
            self.prizes.add(game)

    def _on_rewarded(self, day: str, coins: int) -> None:
        self.last_reward = day
        self.coins += coins

    def _on_bought(self, back: str, coins: int) -> None:
        self.backs.append(back)
        self.coins -= coins

    def _on_chose(self, key: str, value: object) -> None:
        self.preferences[key] = value

    def _on_subscribed(self, on: bool) -> None:
        self.subscriber = on
