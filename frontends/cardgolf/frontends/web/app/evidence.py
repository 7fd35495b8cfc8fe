"""The proof's evidence in a saved file: a table beside the events, which only the app reads.

A game's evidence is the lines of the page's `SeenLog`, oldest first. None of it may be about an
event that the file lacks, since the game may go on from there in another way.
"""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

Evidence = Sequence[tuple[str, Sequence[str]]]
"""Each game's id, with its lines."""


def attach(image: bytes, evidence: Evidence) -> bytes:
    """The file to save, from an image of the store."""
    with _opened(image) as (db, path):
        with db:
            db.execute("CREATE TABLE evidence (game TEXT NOT NULL, line TEXT NOT NULL)")
            for game, lines in evidence:
                rows = [(game, line) for line in _up_to(len(_hashes(db, game)), lines)]
                db.executemany("INSERT INTO evidence VALUES (?, ?)", rows)
        return path.read_bytes()


def after_restore(file: bytes, replaced: bytes) -> Evidence:
    """The file's evidence. Where it has none of a game, the device's, as far as the two agree."""
    with _opened(file) as (new, _), _opened(replaced) as (old, _):
        found = _read(new)
        for game, lines in _read(old).items():
            if game not in found:
                # Each hash covers the events before it, so those in common are the first ones.
                found[game] = _up_to(len(_hashes(new, game) & _hashes(old, game)), lines)
    return [(game, lines) for game, lines in found.items() if lines]


def _read(db: sqlite3.Connection) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    if db.execute("PRAGMA table_info(evidence)").fetchall():  # older files have no such table
        for game, line in db.execute("SELECT game, line FROM evidence ORDER BY rowid"):
            found.setdefault(str(game), []).append(str(line))
    return found


def _hashes(db: sqlite3.Connection, game: str) -> set[str]:
    return {hash for (hash,) in db.execute("SELECT hash FROM events WHERE stream = ?", [game])}


def _up_to(version: int, lines: Sequence[str]) -> list[str]:
    """A round's result has no version, and follows the view that showed it."""

    def is_within(line: str) -> bool:
        try:
            return bool(json.loads(line)["version"] <= version)
        except (KeyError, TypeError, ValueError):
            return True

    return list(takewhile(is_within, lines)) if version else []


@contextmanager
def _opened(file: bytes) -> Iterator[tuple[sqlite3.Connection, Path]]:
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "saved.db")).write_bytes(file)
        with closing(sqlite3.connect(path)) as db:
            yield db, path
