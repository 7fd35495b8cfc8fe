"""Append-only, hash-chained event streams on SQLite or PostgreSQL. It knows no cards."""

from cardgolf.eventstore.canonical import BadJson, TooDeep, canonical, parse
from cardgolf.eventstore.chain import Stored
from cardgolf.eventstore.copying import Copied, copy_store
from cardgolf.eventstore.errors import Conflict, InDoubt, NoSuchStore, StoreError
from cardgolf.eventstore.integrity import checkpoint
from cardgolf.eventstore.location import open_store
from cardgolf.eventstore.projections import Progress, Projection, Rows
from cardgolf.eventstore.store import Append, Store, retry_on_conflict

__all__ = [
    "Append",
    "BadJson",
    "Conflict",
    "Copied",
    "InDoubt",
    "NoSuchStore",
    "Progress",
    "Projection",
    "Rows",
    "Store",
    "StoreError",
    "Stored",
    "TooDeep",
    "canonical",
    "checkpoint",
    "copy_store",
    "open_store",
    "parse",
    "retry_on_conflict",
]
