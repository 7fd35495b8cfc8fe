"""Copying one store to another, and proving the copy."""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from cardgolf.eventstore.chain import Stored, first_break
from cardgolf.eventstore.errors import Conflict, StoreError
from cardgolf.eventstore.projections import Progress
from cardgolf.eventstore.salvage import describe_loss, last_position, readable_events
from cardgolf.eventstore.store import Store

_BATCH = 1000


@frozen
class Copied:
    events: int
    """How many the copy holds."""
    added: int
    streams: int
    faults: tuple[str, ...]
    """A sentence for each thing wrong with the copy; none if it is verified."""


def copy_store(source: Store, target: Store, progress: Progress | None = None) -> Copied:
    """Copy every event that `source` has now, in order, and then read the copy back.

    `target` is empty or an earlier copy, perhaps one cut short. `source` may be in use, or
    damaged: then all that can be read is copied, and the faults say what was lost.
    """
    held, end = target.position(), last_position(source)
    done, lost = 0, set[range]()

    def originals() -> Iterator[Stored]:
        nonlocal done
        position = 0
        for event in readable_events(source, end):
            if event.position > position + 1:
                lost.add(range(position + 1, event.position))
            position = event.position
            yield event
            done += 1
            if progress and not done % _BATCH:
                progress(done, 2 * end)
        if position < end:
            lost.add(range(position + 1, end + 1))

    rest, added = originals(), 0
    if stray := _first_stray(target, rest):
        raise StoreError(
            f"The store {target.name} is not empty or an earlier copy of {source.name}"
            f" ({stray.stream} differs at version {stray.version}), so nothing was copied."
        )
    while batch := [event[:5] for event in islice(rest, _BATCH)]:
        added += len(batch)
        try:
            in_step = target.backend.insert(batch) == held + added
        except Conflict:
            in_step = False
        if not in_step:
            raise StoreError(f"Another program is writing to {target.name}, so the copy stopped.")

    events, rest = done, originals()
    faults, streams = [describe_loss(source, run) for run in sorted(lost, key=min)], 0
    if stray := _first_stray(target, rest) or next(rest, None):
        faults.append(f"The copy of {stray.stream} differs at version {stray.version}.")
    try:
        source.check()  # only now, so that what can still be read of a damaged store is saved
    except StoreError as error:
        faults.append(str(error))
    for stream in target.streams():
        streams += 1
        if broken := first_break(target.read(stream)):
            faults.append(f"The hash chain of {stream} is broken at version {broken.args[0]}.")
    return Copied(events, added, streams, tuple(faults))


def _first_stray(target: Store, originals: Iterator[Stored]) -> Stored | None:
    """The first event in `target` that is not the next of `originals`."""
    for copy in target.read_all():
        if copy[:5] != next(originals, ())[:5]:
            return copy
    return None
