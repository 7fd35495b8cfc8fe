"""How much one address may ask for. These counts are all that a server keeps to itself."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from cardgolf.engine import Refusal


class RateLimit:
    """A bucket for each address, which holds a minute's worth and fills in a minute."""

    def __init__(self, what: str, a_minute: int) -> None:
        self._what, self._cost = what, 60 / a_minute
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, address: str) -> None:
        now = time.monotonic()
        while self._full_at and next(iter(self._full_at.values())) < now:
            self._full_at.popitem(last=False)
        full_at = max(self._full_at.get(address, now), now) + self._cost
        if (wait := full_at - now - 60) > 1e-6:
            again = f"Try again in {math.ceil(wait)} s."
            raise Refusal("too_many", f"Too many {self._what} from this address. {again}")
        self._full_at[address] = full_at
        self._full_at.move_to_end(address)


class ConcurrencyLimit:
    """How many of something each address has open."""

    def __init__(self, what: str, most: int) -> None:
        self._what, self._most = what, most
        self.open: Counter[str] = Counter()

    @contextmanager
    def holding(self, address: str) -> Iterator[None]:
        if self.open[address] >= self._most:
            raise Refusal("too_many", f"This address has {self._most} {self._what} open already.")
        self.open[address] += 1
        try:
            yield
        finally:
            self.open[address] -= 1
            if not self.open[address]:
                del self.open[address]
