"""What a visitor owns: devices, games, coins, card backs and the page's preferences."""

from collections.abc import Callable
from datetime import date
from typing import Any, ClassVar, get_args

from attrs import Factory, define, frozen

from cardgolf.engine import Refusal, say
from cardgolf.engine.games import Summary, summary
from cardgolf.eventstore import Store
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.languages import LANGUAGES

PRICES = {"rushnyk": 0, "kalyna": 3, "stars": 5, "tree": 8}
PREFERENCES: dict[str, tuple[Any, ...]] = {
    "language": ("auto", *LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "sound": (True, False),
    "confirm": (False, True),
    "leaderboard": (True, False),
    "back": tuple(PRICES),
}
"""The choices for each, the default first."""


@frozen
class Sat:
    game: str
    seat: int
    stake: bool
    """Whether a win may earn a coin."""


@frozen
class Settled:
    game: str
    coins: int


@frozen
class Rewarded:
    day: str
    coins: int


@frozen
class Bought:
    back: str
    coins: int


@frozen
class Chose:
    key: str
    value: str | float | bool


@frozen
class Subscribed:
    on: bool


@frozen
class SignedIn:
    device: str
    label: str
    time: str


@frozen
class SignedOut:
    device: str
    by_itself: bool


@frozen
class Issued:
    """A profile link or, if it never `expires`, the recovery code."""

    code: str
    device: str
    expires: float | None


@frozen
class Spent:
    code: str


@frozen
class Merged:
    into: str


@frozen
class Absorbed:
    """All that another visitor had is this one's from now on."""

    visitor: str


@frozen
class Forgotten:
    pass


DeviceEvent = SignedIn | SignedOut | Issued | Spent | Merged | Absorbed | Forgotten
VisitorEvent = Sat | Settled | Rewarded | Bought | Chose | Subscribed | DeviceEvent


@define
class Visitor(Aggregate[VisitorEvent]):
    KIND: ClassVar = "visitor"
    EVENTS: ClassVar = get_args(VisitorEvent)
    chosen: dict[str, Any] = Factory(dict)
    games: dict[str, None] = Factory(dict)
    """All that they ever sat down at, in that order. A game's `Seats` say whether they still do."""
    at_stake: set[str] = Factory(set)
    """The games that may yet earn a coin."""
    prizes: set[str] = Factory(set)
    coins: int = 0
    backs: list[str] = Factory(lambda: [back for back, price in PRICES.items() if not price])
    subscriber: bool = False
    last_reward: str = ""
    ids: set[str] = Factory(lambda self: {self.id}, takes_self=True)
    """Its own, and those of the visitors that it has absorbed."""
    devices: dict[str, SignedIn | None] = Factory(lambda self: {self.id: None}, takes_self=True)
    codes: dict[str, Issued] = Factory(dict)
    """The unused ones, by their hashes."""
    merged_into: str | None = None
    forgotten: bool = False

    @property
    def preferences(self) -> dict[str, Any]:
        return {key: choices[0] for key, choices in PREFERENCES.items()} | self.chosen

    def apply(self, event: VisitorEvent) -> None:
        match event:
            case Sat(game, _, stake):
                if stake and game not in self.games:
                    self.at_stake.add(game)
                self.games[game] = None
            case Settled(game, coins):
                self.at_stake.discard(game)
                self.coins += coins
                if coins:
                    self.prizes.add(game)
            case Rewarded(day, coins):
                self.last_reward = day
                self.coins += coins
            case Bought(back, coins):
                self.backs.append(back)
                self.coins -= coins
            case Chose(key, value):
                self.chosen[key] = value
            case Subscribed(on):
                self.subscriber = on
            case _:
                self._apply_to_devices(event)

    def _apply_to_devices(self, event: DeviceEvent) -> None:
        match event:
            case SignedIn(device) if device in self.devices:
                self.devices[device] = self.devices[device] or event
            case SignedOut(device, by_itself):
                self.devices.pop(device, None)
                # Whoever has a lost device may have made codes on it.
                self.codes = {
                    code: it
                    for code, it in self.codes.items()
                    if it.device != device or (by_itself and it.expires is None)
                }
            case Issued(code, _, expires):
                if expires is None:
                    self.codes = {old: it for old, it in self.codes.items() if it.expires}
                self.codes[code] = event
            case Spent(code):
                self.codes.pop(code, None)
            case Merged(into):
                self.merged_into = into
            case Absorbed(visitor):
                self._absorb(Visitor(self.store, visitor).read())
            case Forgotten():
                self.forgotten, self.devices, self.codes = True, {}, {}

    def _absorb(self, other: "Visitor") -> None:
        self.games |= other.games
        self.at_stake = (self.at_stake | other.at_stake) - self.prizes - other.prizes
        self.prizes |= other.prizes
        self.coins += other.coins
        self.backs += [back for back in other.backs if back not in self.backs]
        self.subscriber |= other.subscriber
        self.last_reward = max(self.last_reward, other.last_reward)
        self.ids |= other.ids
        self.devices |= other.devices
        self.codes |= other.codes

    def absorbing(self, other: "Visitor") -> list[VisitorEvent]:
        """The other's preferences stand where this visitor has chosen nothing."""
        lacking = (Chose(*pair) for pair in other.chosen.items() if pair[0] not in self.chosen)
        return [Absorbed(other.id), *lacking]

    def settle(self, earned: Callable[[Summary], bool]) -> None:
        """Take the coins for wins. It is done on reading, since any process may end a game."""

        def decide() -> list[Settled]:
            games = (summary(self.store, game) for game in sorted(self.at_stake))
            return [Settled(game.game, int(earned(game))) for game in games if game and game.over]

        self.write(decide)

    def reward(self, day: date) -> int:
        """What a claim on that day would give."""
        return 1 + self.subscriber if day.isoformat() > self.last_reward else 0

    def claim(self, day: date) -> int:
        granted = 0

        def decide() -> list[Rewarded]:
            nonlocal granted
            granted = self.reward(day)
            return [Rewarded(day.isoformat(), granted)] if granted else []

        self.write(decide)
        return granted

    def buy(self, back: str) -> None:
        if back not in PRICES:
            raise Refusal("bad_request", f"`back` must be one of: {', '.join(PRICES)}.")

        def decide() -> list[VisitorEvent]:
            if back in self.backs:
                return [Chose("back", back)]
            if self.coins < (price := PRICES[back]):
                short = say(
                    "It costs {price} coins, and you have {own}.", price=price, own=self.coins
                )
                raise Refusal("forbidden", short)
            return [Bought(back, price), Chose("back", back)]

        self.write(decide)

    def choose(self, key: str, value: str | float | bool) -> None:
        choices = self.read().backs if key == "back" else PREFERENCES[key]
        if type(value) is not type(choices[0]) or value not in choices:
            listed = ", ".join(str(choice).lower() for choice in choices)
            raise Refusal("bad_request", f"`{key}` must be one of: {listed}.")
        self.write(lambda: [Chose(key, value)])

    def subscribe(self, on: bool) -> None:
        self.write(lambda: [] if on == self.subscriber else [Subscribed(on)])


def visitor_of(store: Store, id: str) -> Visitor:
    """The visitor with that id, or the one that has absorbed them."""
    visitor = Visitor(store, id).read()
    return visitor_of(store, visitor.merged_into) if visitor.merged_into else visitor


def identify(store: Store, cookie: Cookie) -> tuple[Cookie, Visitor]:
    """A device that was signed out starts afresh, with no need of a new cookie."""
    while cookie.device not in (visitor := visitor_of(store, cookie.device)).devices:
        cookie = cookie.successor()
    return cookie, visitor
