"""A record that someone was sent: its audit, replay and review. Nothing of it is stored."""

import base64
import io
from collections import deque
from itertools import islice

from attrs import frozen

from cardgolf.engine import Refusal, games, say
from cardgolf.eventstore import Stored
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.reviews import ReviewProgress
from cardgolf.frontends.club.sharing import Film, film

MOST_BYTES, MOST_EVENTS = 3 << 20, 3000
LARGEST_BODY = MOST_BYTES * 4 // 3 + 1024


@frozen
class SentFile:
    file: str
    """A record of one finished game, or that game's page, in base64."""


@frozen
class Opened:
    record: str
    """As JSON Lines."""
    film: Film
    by_the_rules: bool
    """Whether every move was also checked against the game's rules."""


def open_record(call: Call, asked: SentFile) -> Opened:
    """Audit a record of 3 MiB and 3,000 events at most, and give its replay from every seat."""
    events = _read(asked)
    by_the_rules = any("rules" in proved for proved in _audited(call, events).verified)
    return Opened(
        "".join(games.export(events)), film(call.host, events, call.language), by_the_rules
    )


def review(call: Call, asked: SentFile) -> ReviewProgress:
    """Work on the review of such a record, and give as much of it as is ready."""

    def sound() -> list[Stored]:
        _audited(call, events)
        return events

    events = _read(asked)
    return call.service.reviews.advance(f"sent {events[-1].hash}", sound, so_far=True)


def _read(asked: SentFile) -> list[Stored]:
    try:
        file = io.BytesIO(base64.b64decode(asked.file, validate=True))
        records = islice(games.read_records(file, "The file", MOST_BYTES), 2)
        events, *others = ([*islice(its, MOST_EVENTS + 1)] for _, its in records)
    except (ValueError, Refusal) as error:
        why = say("That file is not the record of a game, or it is damaged.")
        raise Refusal("bad_request", why, str(error)) from error
    if others:
        why = say("That file holds several games. Export the one to look at.")
        raise Refusal("bad_request", why)
    if len(events) > MOST_EVENTS:
        raise Refusal("too_large", say("That game is too long to open here: use cardgolf replay."))
    return events


def _audited(call: Call, events: list[Stored]) -> games.Report:
    (report,) = games.audit([(events[0].stream, events)], call.host.plugins)
    if report.fault:
        version = report.fault.version or 1
        why = say("This record was altered or damaged at move {version}.", version=version)
        raise Refusal("bad_request", why)
    if not all(game.over for game in deque(games.history(events), 1)):
        raise Refusal("forbidden", say("That is possible only once the game is over."))
    return report
