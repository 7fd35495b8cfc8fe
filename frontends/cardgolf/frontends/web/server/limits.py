"""How much one address may ask for. The counts are in memory that a server's processes share.

They stand in arrays of a fixed size, under a secret hash of the address. So nothing grows or
expires, and two addresses share a count only by rare chance.
"""

import hashlib
import math
import multiprocessing
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from cardgolf.engine import Refusal, say
from cardgolf.frontends.web.server.policy import Policy

_PLACES = 1 << 18  # eight for each address
_SPAWN = multiprocessing.get_context("spawn")


class Limits:
    def __init__(self, policy: Policy) -> None:
        rate, self._key = policy.rate, secrets.token_bytes(16)
        self._a_minute = {
            "game": (say("new games"), rate),
            "request": (say("requests"), 20 * rate),
            "guess": (say("wrong codes"), max(rate // 10, 10)),
        }
        self._at_once = {
            "open request": (say("requests"), max(rate, 50)),
            "open stream": (say("streams"), max(2 * rate, 50)),
        }
        self._full_at = _SPAWN.RawArray("d", _PLACES)
        # Each process counts for itself, so that what a dead one held open can be struck off.
        # At SIGHUP, uvicorn starts a new one before it ends the old.
        self._open = [_SPAWN.RawArray("i", _PLACES) for _ in range(policy.workers + 1)]
        self._owners, self._joining = _SPAWN.RawArray("q", len(self._open)), _SPAWN.Lock()
        self._own = 0

    def join(self) -> None:
        """Each process calls this as it starts, and takes the place of one that is not running."""
        with self._joining:
            for place, owner in enumerate(self._owners[:]):
                if owner and not psutil.pid_exists(owner):
                    self._owners[place], self._open[place][:] = 0, [0] * _PLACES
            self._own = self._owners[:].index(0)
            self._owners[self._own] = os.getpid()

    def spend(self, what: str, address: str) -> None:
        """From a bucket that holds a minute's worth, and fills in a minute."""
        (words, most), place, now = (
            self._a_minute[what],
            self._place(what, address),
            time.monotonic(),
        )
        full_at = max(self._full_at[place], now) + 60 / most
        if (wait := full_at - now - 60) > 1e-6:
            blanks = {"what": words, "wait": math.ceil(wait)}
            message = say("Too many {what} from this address. Try again in {wait} s.", **blanks)
            raise Refusal("too_many", message)
        self._full_at[place] = full_at

    def refund(self, what: str, address: str) -> None:
        self._full_at[self._place(what, address)] -= 60 / self._a_minute[what][1]

    def held(self, what: str, address: str) -> int:
        place = self._place(what, address)
        return sum([counts[place] for counts in self._open])

    @contextmanager
    def holding(self, what: str, address: str) -> Iterator[None]:
        words, most = self._at_once[what]
        if self.held(what, address) >= most:
            blanks = {"most": most, "what": words}
            raise Refusal("too_many", say("This address has {most} {what} open already.", **blanks))
        own, place = self._open[self._own], self._place(what, address)
        own[place] += 1
        try:
            yield
        finally:
            own[place] -= 1

    def _place(self, what: str, address: str) -> int:
        hash = hashlib.blake2s(address.encode(), key=self._key, digest_size=4)
        kinds = [*self._a_minute, *self._at_once]
        return int.from_bytes(hash.digest()) % (_PLACES // 8) * 8 + kinds.index(what)
