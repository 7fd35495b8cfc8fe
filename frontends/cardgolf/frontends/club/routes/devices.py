"""One profile on several devices: links, the recovery code, signing out, and being forgotten."""

import re
import secrets
from datetime import UTC, datetime
from typing import ClassVar

from attrs import define, frozen

from cardgolf.engine import Refusal, say
from cardgolf.eventstore import retry_on_conflict
from cardgolf.frontends.club import forgetting, settings, visitors
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.coins import settle
from cardgolf.frontends.club.cookies import digest
from cardgolf.frontends.club.routes import profile, results
from cardgolf.frontends.club.routes.seating import Link
from cardgolf.frontends.club.seats import Seats, Withdrawn

_LINK_SECONDS = 15 * 60
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no two look alike
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "Chrome": "Chrome"}
_BROWSERS |= {"CriOS": "Chrome", "Safari": "Safari"}
_SYSTEMS = "Android", "iPhone", "iPad", "Windows", "Mac", "Linux"


@frozen
class ProfileLink:
    link: str
    address: str | None


@frozen
class RecoveryCode:
    code: str
    """It works once, never expires, and is shown only now. Like a profile link, it is 100 random
    bits in four groups, as in `7K2QM-…`, and may be typed in either case."""


@frozen
class SignOut:
    """It ends the device's tokens and their streams, the links to its seats, and the profile links
    that it made. A recovery code that it made ends too, unless it signs itself out. The device
    starts afresh as a new visitor, and all that it brought stays with the profile."""

    device: str


@frozen
class Forget:
    visitor: str
    """The caller's own id, so that no stray request can do it."""


@frozen
class Device:
    device: str
    label: str
    """Its browser and system, where they are known."""
    since: str | None
    """When it first made or used a link or a code."""
    current: bool
    """Whether it is the caller's."""
    recovery: bool
    """Whether it made the recovery code, which ends if another device signs it out."""


@frozen
class Devices:
    devices: list[Device]
    recovery: bool
    """Whether a recovery code would work."""


@frozen
class Holdings:
    name: str
    games: int
    coins: int


@frozen
class Merger:
    theirs: Holdings
    own: Holdings | None
    """What this device would add to them. It is null if it has that profile already."""


@frozen
class For:
    visitor: str


@define
class _Code(Aggregate[For]):
    """Leads from a code's hash to the visitor, who knows whether it is still good."""

    KIND: ClassVar = "code"
    EVENTS: ClassVar = (For,)
    visitor: str | None = None

    def apply(self, event: For) -> None:
        self.visitor = event.visitor


def link(call: Call) -> ProfileLink:
    """Make a link that gives this profile to one more device, once, within 15 minutes."""
    return ProfileLink(_issue(call, call.service.clock() + _LINK_SECONDS), call.service.address)


def recovery(call: Call) -> RecoveryCode:
    """Make a recovery code, which replaces any earlier one."""
    return RecoveryCode(_issue(call, None))


def check_link(call: Call, asked: Link) -> Merger:
    """Name both profiles that a link or a code would make one. Nothing changes."""

    def holdings(visitor: visitors.Visitor) -> Holdings:
        games = [game for game, _ in results.played(call, visitor)]
        last = games[0].players[games[0].mine[0]] if games else None
        name = settings.chosen_name(call.host.store, visitor.id) or last or settings.Settings().name
        return Holdings(name, len(games), settle(visitor).coins)

    theirs, own = _owner(call, _hashed(asked.link)), call.visitor
    return Merger(holdings(theirs), None if own.id == theirs.id else holdings(own))


def use_link(call: Call, asked: Link) -> profile.Profile:
    """Use a profile link or a recovery code. A wrong, used or expired one is `forbidden`."""
    store, code = call.host.store, _hashed(asked.link)

    def attempt() -> None:
        theirs, own = _owner(call, code), call.unread().visitor
        spent, here = visitors.Spent(code), _signed_in(call)
        if own.id == theirs.id:
            store.append(*theirs.adding(spent, here))
        else:
            store.append_all(
                [
                    own.adding(visitors.Merged(theirs.id)),
                    theirs.adding(spent, *theirs.absorbing(own), here),
                    settings.adopting(store, theirs.id, own.id),
                ]
            )

    retry_on_conflict(attempt)
    return profile.show(call.unread())


def devices(call: Call) -> Devices:
    """The profile's devices, each a Device, and whether it has a recovery code."""
    listed, codes = [], call.visitor.codes.values()
    makers = {code.device for code in codes if code.expires is None}
    for id, known in call.visitor.devices.items():
        current = id == call.cookie.device
        label = _signed_in(call).label if current else known.label if known else ""
        listed.append(Device(id, label, known.time if known else None, current, id in makers))
    return Devices(listed, bool(makers))


def sign_out(call: Call, asked: SignOut) -> Devices:
    """Sign a device out."""
    store = call.host.store

    def attempt() -> None:
        visitor = call.unread().visitor
        if asked.device not in visitor.devices:
            raise Refusal("bad_request", say("That device is not signed in to this profile."))
        games = (Seats(store, game).read() for game in visitor.games)
        withdrawn = (it.adding(Withdrawn(asked.device)) for it in games if it.keys_of(asked.device))
        by_itself = asked.device == call.cookie.device
        store.append_all([visitor.adding(visitors.SignedOut(asked.device, by_itself)), *withdrawn])

    retry_on_conflict(attempt)
    return devices(call.unread())


def forget(call: Call, asked: Forget) -> profile.Profile:
    """Forget the caller, who must send their own id, and gets a new and empty profile."""
    if asked.visitor != call.visitor.id:
        raise Refusal("forbidden", "`visitor` must be your own id.")
    forgetting.forget(call.host, call.visitor.id)
    return profile.show(call.unread())


def _owner(call: Call, code: str) -> visitors.Visitor:
    if not (owner := _Code(call.host.store, code).read().visitor):
        raise Refusal("forbidden", say("There is no such link or code. Check that it is whole."))
    visitor = visitors.visitor_of(call.host.store, owner)
    if not (issued := visitor.codes.get(code)):
        raise Refusal("forbidden", say("This link or code has been used or cancelled."))
    if issued.expires is not None and issued.expires < call.service.clock():
        raise Refusal("forbidden", say("This link is over 15 minutes old."))
    return visitor


def _issue(call: Call, expires: float | None) -> str:
    code = "-".join("".join(secrets.choice(_SYMBOLS) for _ in range(5)) for _ in range(4))

    def attempt() -> None:
        visitor, store = call.unread().visitor, call.host.store
        issued = visitors.Issued(_hashed(code), call.cookie.device, expires)
        pointer = _Code(store, issued.code).adding(For(visitor.id))
        store.append_all([visitor.adding(_signed_in(call), issued), pointer])

    retry_on_conflict(attempt)
    return code


def _hashed(code: str) -> str:
    """However it was copied out: in either case, with or without dashes, with O for 0."""
    return digest(re.sub(r"[\s-]", "", code).upper().translate(str.maketrans("OIL", "011")))


def _signed_in(call: Call) -> visitors.SignedIn:
    agent = call.headers.get("user-agent", "")
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), None)
    system = next((name for name in _SYSTEMS if name in agent), None)
    time = f"{datetime.fromtimestamp(call.service.clock(), UTC):%Y-%m-%dT%H:%M:%SZ}"
    return visitors.SignedIn(call.cookie.device, ", ".join(filter(None, [browser, system])), time)
