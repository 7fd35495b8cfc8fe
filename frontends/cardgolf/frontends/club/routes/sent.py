"""A record that someone was sent. It is audited and replayed, and nothing of it is stored."""

import base64
import io
from itertools import islice

from attrs import frozen

from cardgolf.engine import Refusal, games, say
from cardgolf.frontends.club.calls import Call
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
    try:
        file = io.BytesIO(base64.b64decode(asked.file, validate=True))
        found = [
            (id, [*islice(its, MOST_EVENTS + 1)])
            for id, its in islice(games.read_records(file, "The file", MOST_BYTES), 2)
        ]
    except (ValueError, Refusal) as error:
        why = say("That file is not the record of a game, or it is damaged.")
        raise Refusal("bad_request", why, str(error)) from error
    if len(found) > 1:
        raise Refusal(
            "bad_request", say("That file holds several games. Export the one to look at.")
        )
    ((_, events),) = found
    if len(events) > MOST_EVENTS:
        raise Refusal("too_large", say("That game is too long to open here: use cardgolf replay."))
    (report,) = games.audit(found, call.host.plugins)
    if fault := report.fault:
        why = say(
            "This record was altered or damaged at move {version}.", version=fault.version or 1
        )
        raise Refusal("bad_request", why)
    whole = film(call.host, events, call.language)
    return Opened(
        "".join(games.export(events)), whole, any("rules" in it for it in report.verified)
    )
