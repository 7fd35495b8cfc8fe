"""The time that counts for a turn clock: that in which any server, and the store, were up.

A server that is killed cannot say so. While any clock runs, one of the servers therefore notes
now and then that it is up, and since when. What no note covers was an outage.
"""

import json
from collections.abc import Callable
from contextlib import suppress

from cardgolf.eventstore import Conflict, Rows, Store, Stored

UPTIME = "uptime:clocks"

_NOTE_SECONDS, _NOTES_A_CLOCK = 3, 20  # so a week's clock costs three notes a day
_STALL_SECONDS = 4  # so long between two ticks, and this server or the store was down
_OUTAGES_KEPT = 100


def index_note(rows: Rows, stored: Stored) -> None:
    note, (_, last) = json.loads(stored.data), _last_note(rows)
    if note["since"] > last:
        rows.put("uptime", "outages", _outages(rows, note["since"])[-_OUTAGES_KEPT:])
    rows.put("uptime", "last", [stored.version, max(last, note["time"])])


class Uptime:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._since = self._last_tick = now()
        self._outages = [[0, self._since]]
        self.refused_at = 0.0
        """When the store was last found to refuse changes."""

    def tick(self, rows: Rows, shortest_clock: int | None) -> None:
        """Call it about once a second, with rows that `index_note` has kept."""
        now, (_, last) = self._now(), _last_note(rows)
        if now - self._last_tick > _STALL_SECONDS or self._store.is_refusing:
            self._since = now
        self._last_tick, self._outages = now, _outages(rows, self._since)
        pause = max(_NOTE_SECONDS, (shortest_clock or 0) / _NOTES_A_CLOCK)
        if self._store.is_refusing or (shortest_clock and now - last >= pause):
            self.note(rows)

    def note(self, rows: Rows) -> None:
        now, (version, _) = self._now(), _last_note(rows)
        if self._store.is_refusing:
            self._since = self.refused_at = now
        with suppress(Conflict):  # another server has just done it
            self._store.append(UPTIME, version, [("up", {"since": self._since, "time": now})])

    def after(self, start: float, seconds: float) -> float:
        """The moment at which so many seconds that count have gone by since `start`."""
        end, now = start + seconds, self._now()
        stalled = [[self._last_tick, now]] * (now - self._last_tick > _STALL_SECONDS)
        for down, up in self._outages + stalled:
            if start < up and down < end:
                end += up - max(down, start)
        return end


def _last_note(rows: Rows) -> tuple[int, float]:
    version, time = rows.get("uptime", "last") or (0, 0)
    return version, time


def _outages(rows: Rows, up_since: float) -> list[list[float]]:
    """Each from and to, the earliest first, as a server knows them that came up at `up_since`."""
    known, (_, last) = rows.get("uptime", "outages") or [], _last_note(rows)
    return [*known, [last, up_since]] if up_since > last else known
