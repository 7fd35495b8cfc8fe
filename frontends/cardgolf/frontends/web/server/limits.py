"""How much one address may ask for. These counts are all that a server keeps to itself."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from cardgolf.engine import Phrase, Refusal, say


class RateLimit:
    """A bucket for each address, which holds a minute's worth and fills in a minute."""

    def __init__(self, what: Phrase, a_minute: int) -> None:
        self._what, self._cost = what, 60 / a_minute
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, address: str) -> None:
        now = time.monotonic()
        while self._full_at and next(iter(self._full_at.values())) < now:
            self._full_at.popitem(last=False)
        full_at = max(self._full_at.get(address, now), now) + self._cost
        if (wait := full_at - now - 60) > 1e-6:
            blanks = {"what": self._what, "wait": math.ceil(wait)}
            message = say("Too many {what} from this address. Try again in {wait} s.", **blanks)
            raise Refusal("too_many", message)
        self._full_at[address] = full_at
        self._full_at.move_to_end(address)

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._cost


class ConcurrencyLimit:
    """How many of something each address has open."""

    def __init__(self, what: Phrase, most: int) -> None:
        self._what, self._most = what, most
        self.open: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str) -> Iterator[None]:
        if self.open[address] >= self._most:
            blanks = {"most": self._most, "what": self._what}
            raise Refusal("too_many", say("This address has {most} {what} open already.", **blanks))
        self.open[address] += 1
        try:
            yield
        finally:
            self.open[address] -= 1
            if not self.open[address]:
                del self.open[address]
