"""Checking a game's record: its hashes, its seed, its shuffles, its rules and any receipts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import Literal

from attrs import frozen

from cardgolf.engine.audit.recheck import Mismatch, Recheck, expect
from cardgolf.engine.events import GAME_ID, loads
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal, quoted
from cardgolf.engine.state.folding import MALFORMED, newer_format
from cardgolf.engine.table import shuffle
from cardgolf.eventstore import Store, Stored
from cardgolf.eventstore.chain import BrokenChain, checked_chain, first_break

_RECEIPT = re.compile(r"([0-9a-f]{16}):([1-9][0-9]{0,8}):[0-9a-f]{64}")

Receipts = Sequence[tuple[int, str]]


@frozen
class Fault:
    version: int
    """The first bad one."""
    what: str
    expected: str
    found: str


@frozen
class Report:
    game: str
    status: Literal["verified", "unverified", "fault"]
    """`unverified`: no fault was found, but something could not be checked."""
    versions: int
    verified: tuple[str, ...]
    unverified: tuple[str, ...]
    fault: Fault | None
    commitment: str | None


def audit(
    games: Iterable[tuple[str, Iterable[Stored]]], plugins: Plugins, receipts: Iterable[str] = ()
) -> Iterator[Report]:
    """A report on each `(id, events)`, and a fault for each receipt whose game is not there."""
    wanted = receipts_by_game(receipts)
    unmet = dict(wanted)
    for id, events in games:
        unmet.pop(id, None)
        yield _report(Recheck(id, plugins), events, wanted.get(id, ()))
    for id, missing in unmet.items():
        yield _report(Recheck(id, plugins), (), missing)


def receipts_by_game(receipts: Iterable[str]) -> dict[str, list[tuple[int, str]]]:
    """Each receipt's version and tidied text."""
    wanted: dict[str, list[tuple[int, str]]] = {}
    for text in receipts:
        if not (found := _RECEIPT.fullmatch("".join(text.split()).lower())):
            form = "GAME:VERSION:64 digits"
            raise Refusal("bad_request", f"{quoted(text)} is not a receipt, which reads {form}.")
        wanted.setdefault(found[1], []).append((int(found[2]), found[0]))
    return wanted


def audit_other_streams(store: Store) -> Iterator[Report]:
    """A report on each stream that is no game (settings, coins) and whose chain is broken."""
    for stream in filterfalse(GAME_ID.fullmatch, store.streams()):
        if broken := first_break(store.read(stream)):
            yield faulty(stream, *broken.args)


def _report(recheck: Recheck, events: Iterable[Stored], receipts: Receipts) -> Report:
    id, version, crashed = recheck.id, 0, ""
    vouched = max((at for at, _ in receipts), default=0)
    try:
        for stored in checked_chain(events):
            version += 1
            try:
                if '"format"' in stored.data and (reason := newer_format(loads(stored.data))):
                    return _too_new(id, reason, receipts)
                if not crashed:
                    recheck.check(stored)
            except Refusal as refusal:
                if refusal.code != "plugin_error":  # which would be no fault of the record's
                    raise Mismatch("the rules", "an event they allow", str(refusal)) from None
                crashed = f"more than the hashes from version {version} on: {refusal}"
            except MALFORMED as error:
                cause = f"{type(error).__name__}: {error}"
                raise Mismatch("the event", "one that fits the game so far", cause) from None
            for at, receipt in receipts:
                if at == version and recheck.game:
                    ours = shuffle.receipt(recheck.game.start.seed, id, at, stored.hash)
                    expect("the receipt (this event or an earlier one differs)", receipt, ours)
        if vouched > version or not version:
            has = f"only {version}" if version else "no such game"
            version += 1
            raise Mismatch("the length", f"{vouched} events, by the receipt", has)
    except Mismatch as mismatch:
        return faulty(id, version, *mismatch.args)
    except BrokenChain as broken:
        return faulty(id, *broken.args)
    return _findings(recheck, version, vouched, crashed)


def _too_new(id: str, reason: str, receipts: Receipts) -> Report:
    if receipts:
        raise Mismatch("the receipt", "a record that it can be held to", reason)
    return Report(id, "unverified", 0, (), (f"anything: {reason}",), None, None)


def faulty(id: str, version: int, *mismatch: object) -> Report:
    fault = Fault(version, *(str(text)[:300] for text in mismatch))
    return Report(id, "fault", max(version - 1, 0), (), (), fault, None)


def _findings(recheck: Recheck, version: int, vouched: int, crashed: str) -> Report:
    game, missing_rules = recheck.game, recheck.missing_rules
    assert game
    verified = {
        "the hash chain": True,
        "the seed against its commitment": True,
        "every shuffle against the seed": not crashed,
        "every move and outcome against the rules": not (missing_rules or crashed),
        f"the receipt, up to version {vouched}": vouched,
    }
    unverified = {
        f"the moves and scores: {missing_rules}": missing_rules,
        crashed: crashed,
        "that nobody knew the cards: the game was seeded": game.start.seeded,
        "that nobody chose the cards: the pack was stacked": game.start.stack,
        "that nobody knew the cards: the game was forked from another": game.start.fork,
        "that no later event is missing: the game is unfinished": not (game.over or crashed),
    }
    proved = tuple(text for text, holds in verified.items() if holds)
    doubts = tuple(text for text, holds in unverified.items() if holds)
    status: Literal["unverified", "verified"] = "unverified" if doubts else "verified"
    return Report(game.id, status, version, proved, doubts, None, game.commitment)
