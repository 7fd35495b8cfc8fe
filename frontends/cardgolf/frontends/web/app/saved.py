"""The device's store, and the one file that it is saved as."""

import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from attrs import define, frozen

from cardgolf.engine.games import RESULTS, games
from cardgolf.eventstore import Store, StoreError, copy_store, open_store
from cardgolf.frontends.club.aggregate import Aggregate
from cardgolf.frontends.club.cookies import Cookie


@frozen
class Issued:
    secret: str


@define
class _Owner(Aggregate[Issued]):
    """The device's one visitor. Their cookie is in the store, so it moves with their games."""

    KIND: ClassVar = "app"
    EVENTS: ClassVar = (Issued,)
    id: str = "cookie"
    secret: str = ""

    def apply(self, event: Issued) -> None:
        self.secret = event.secret


def cookie_in(store: Store) -> Cookie:
    owner = _Owner(store)
    owner.write(lambda: [] if owner.secret else [Issued(secrets.token_urlsafe(32))])
    return Cookie(owner.secret)


def image_of(store: Store) -> bytes:
    """A SQLite file. It has the projections too, so whoever opens it need not fold every game."""
    RESULTS.rows(store)
    with TemporaryDirectory() as scratch:
        store.backend.query("VACUUM INTO ?", [str(path := Path(scratch, "image.db"))])
        return path.read_bytes()


def games_in(image: bytes) -> list[str]:
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "image.db")).write_bytes(image)
        with open_store(path, create=False) as store:
            return [summary.game for summary in games(store)]


def checked(file: bytes) -> tuple[bytes, int] | None:
    """A fresh image of a saved file's events and its number of games, unless anything is amiss."""
    with TemporaryDirectory() as scratch, open_store(":memory:") as copy:
        (path := Path(scratch, "saved.db")).write_bytes(file)
        try:
            with open_store(path, create=False) as saved:
                if copy_store(saved, copy).faults or not _Owner(copy).read().secret:
                    return None
            return image_of(copy), len(list(games(copy)))
        except StoreError:
            return None
