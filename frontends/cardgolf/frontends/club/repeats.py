"""`Idempotency-Key`: a request that is sent again is answered again, and makes nothing new.

A reply's tokens derive from the cookie, so the first request's cookie is kept, sealed under the
key. The key itself is not stored.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, ClassVar

from attrs import Factory, define, frozen

from cardgolf.engine import Refusal
from cardgolf.eventstore import Append, Store, canonical
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.cookies import Cookie, digest

_KEPT_SECONDS = 24 * 3600
_MAX_KEY = 255


@frozen
class Made:
    """What a request made, in the same transaction."""

    game: str
    version: int
    seat: int | None
    time: float
    request: str
    """The hash of its key and its body."""
    device: str
    cookie_was_new: bool
    sealed_cookie: str


@define
class _Uses(Aggregate[Made]):
    """Of one key on one path. Two visitors may hit on the same key."""

    KIND: ClassVar = "request"
    EVENTS: ClassVar = (Made,)
    made: list[Made] = Factory(list)

    def apply(self, event: Made) -> None:
        self.made.append(event)


class Repeated(Exception):
    """Stops a transaction whose work an earlier sending of the request has done."""


class KeyedRequest:
    def __init__(
        self, store: Store, key: str, path: str, body: Mapping[str, Any], cookie: Cookie, now: float
    ) -> None:
        if not 0 < len(key) <= _MAX_KEY:
            raise Refusal("bad_request", f"An Idempotency-Key has 1 to {_MAX_KEY} characters.")
        self._key, self._cookie, self._now = key, cookie, now
        try:
            self._request = digest(f"{key} {canonical(body)}")
        except ValueError as error:
            raise Refusal("bad_request", f"The request cannot be read: {error}.") from error
        self._uses = _Uses(store, digest(f"{key} {path}"))

    def earlier(self) -> Made | None:
        for made in self._uses.read().made:
            same_caller = made.device == self._cookie.device
            is_live = made.time > self._now - _KEPT_SECONDS
            if is_live and (same_caller or made.cookie_was_new or self._cookie.is_new):
                if made.request != self._request:
                    raise Refusal("bad_request", "That Idempotency-Key came with another body.")
                return made
        return None

    def making(self, game: str, version: int, seat: int | None) -> Append:
        """This request's part in the transaction that does its work."""
        if self.earlier():
            raise Repeated
        cookie = self._cookie
        sealed = self._xor(cookie.secret.encode(), cookie.device).hex()
        return self._uses.adding(
            Made(
                game, version, seat, self._now, self._request, cookie.device, cookie.is_new, sealed
            )
        )

    def cookie_of(self, made: Made) -> Cookie:
        secret = self._xor(bytes.fromhex(made.sealed_cookie), made.device).decode()
        return Cookie(secret, made.cookie_was_new)

    def _xor(self, text: bytes, device: str) -> bytes:
        """A device has one secret, so no pad ever seals two."""
        pad = hashlib.shake_256(f"seal:{device}:{self._key}".encode()).digest(len(text))
        return bytes(a ^ b for a, b in zip(text, pad, strict=True))
