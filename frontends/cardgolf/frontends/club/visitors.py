"""What a visitor owns: devices, games, coins, card backs and the page's preferences."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any, ClassVar, get_args

from attrs import Factory, define, frozen

from cardgolf.engine import Refusal, say
from cardgolf.eventstore import Store
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.languages import LANGUAGES

_SHORTEST_DAY = 23 * 3600  # when the clocks go forward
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
    stake: bool | None = None
    """Only older events have it, and nothing reads it."""


@frozen
class Settled:
    game: str
    coins: int


@frozen
class Rewarded:
    day: str
    coins: int
    offset: int = 0
    """The visitor's time zone, in minutes east of UTC."""
    until: float | None = None
    """When the next claim opens. By default, at the end of that day in UTC."""

    @property
    def ends(self) -> float:
        return self.until or _midnight_after(date.fromisoformat(self.day), 0)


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
    settled: set[str] = Factory(set)
    """The games that have been looked at for a coin."""
    prizes: set[str] = Factory(set)
    coins: int = 0
    backs: list[str] = Factory(lambda: [back for back, price in PRICES.items() if not price])
    subscriber: bool = False
    last_reward: Rewarded = Rewarded("1970-01-01", 0)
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

    @property
    def unsettled(self) -> set[str]:
        return self.games.keys() - self.settled

    def apply(self, event: VisitorEvent) -> None:
        match event:
            case Sat(game):
                self.games[game] = None
            case Settled(game, coins):
                self.settled.add(game)
                self.coins += coins
                if coins:
                    self.prizes.add(game)
            case Rewarded(_, coins):
                self.last_reward = event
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
        waiting = self.unsettled | other.unsettled  # one may have borrowed the seat that won
        self.games |= other.games
        self.prizes |= other.prizes
        self.settled = self.games.keys() - waiting | self.prizes
        self.coins += other.coins
        self.backs += [back for back in other.backs if back not in self.backs]
        self.subscriber |= other.subscriber
        self.last_reward = max(self.last_reward, other.last_reward, key=lambda it: it.ends)
        self.ids |= other.ids
        self.devices |= other.devices
        self.codes |= other.codes

    def absorbing(self, other: "Visitor") -> list[VisitorEvent]:
        """The other's preferences stand where this visitor has chosen nothing."""
        lacking = (Chose(*pair) for pair in other.chosen.items() if pair[0] not in self.chosen)
        return [Absorbed(other.id), *lacking]

    def reward(self, now: float) -> int:
        """What a claim would give."""
        return 1 + self.subscriber if now >= self.last_reward.ends else 0

    def next_reward(self, now: float) -> float:
        last = self.last_reward
        return last.ends if now < last.ends else self._claimed(now, last.offset).ends

    def claim(self, now: float, offset: int) -> int:
        granted = 0

        def decide() -> list[Rewarded]:
            nonlocal granted
            granted = self.reward(now)
            return [self._claimed(now, offset)] if granted else []

        self.write(decide)
        return granted

    def _claimed(self, now: float, offset: int) -> Rewarded:
        """No date pays twice and no day is cut short, so another time zone earns no more."""
        last = self.last_reward
        day = max(_day_at(now, offset), date.fromisoformat(last.day) + timedelta(days=1))
        until = max(_midnight_after(day, offset), last.ends + _SHORTEST_DAY)
        return Rewarded(day.isoformat(), self.reward(now), offset, until)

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


def _day_at(now: float, offset: int) -> date:
    return datetime.fromtimestamp(now + 60 * offset, UTC).date()


def _midnight_after(day: date, offset: int) -> float:
    return datetime.combine(day + timedelta(days=1), time(), UTC).timestamp() - 60 * offset


def visitor_of(store: Store, id: str) -> Visitor:
    """The visitor with that id, or the one that has absorbed them."""
    visitor = Visitor(store, id).read()
    return visitor_of(store, visitor.merged_into) if visitor.merged_into else visitor


def identify(store: Store, cookie: Cookie) -> tuple[Cookie, Visitor]:
    """A device that was signed out starts afresh, with no need of a new cookie."""
    while cookie.device not in (visitor := visitor_of(store, cookie.device)).devices:
        cookie = cookie.successor()
    return cookie, visitor
