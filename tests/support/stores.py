"""Fixtures that run a test on each kind of store, and ways to reach one from outside."""

import json
import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager

import pytest
import writers
from postgres_server import postgres

from cardgolf.engine import Plugins
from cardgolf.engine.games import audit, stored_games
from cardgolf.eventstore import open_store

SECONDS = 60
"""How long anything that must happen is waited for. It bounds a hang, and measures nothing."""

# A process that has threads, or a SQLite file open, cannot safely fork; a fork server can.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    [
        "pytest",
        "cardgolf.engine.games",
        "cardgolf.eventstore.sqlite",
        "cardgolf.eventstore.postgres",
    ]
)


@pytest.fixture(params=["sqlite", "postgres"])
def location(request, tmp_path):
    """Where a store can be made. A new back end joins the contract by being added here."""
    return str(tmp_path / "store.db") if request.param == "sqlite" else postgres().schema()


@pytest.fixture
def store(location):
    with open_store(location) as store:
        yield store


@contextmanager
def raw(location):
    """A connection such as a person's own SQL tool would make."""
    if str(location).startswith("postgresql://"):
        import psycopg

        with psycopg.connect(location, autocommit=True) as connection:
            yield connection
    else:
        with closing(sqlite3.connect(location, isolation_level=None)) as connection:
            yield connection


def at_once(work, *calls):
    """The results of `work(*arguments)` for each call, in processes that start it together."""
    line = PROCESSES.Barrier(len(calls), timeout=SECONDS)
    with ProcessPoolExecutor(len(calls), PROCESSES, writers.line_up, (line,)) as pool:
        futures = [pool.submit(work, *arguments) for arguments in calls]
        return [future.result(timeout=3 * SECONDS) for future in futures]


def moves_in(store, id):
    """A game's `(version, move)` pairs, straight from the log."""
    played = (event for event in store.read(id) if event.type == "played")
    return [(event.version, json.loads(event.data)["move"]) for event in played]


def audit_faults(store):
    games = ((id, store.read(id)) for id in stored_games(store))
    return [report for report in audit(games, Plugins()) if report.fault]
