"""Importing this does the slow work that every start would repeat, for the snapshot to keep."""

from cardgolf.engine.games import Host
from cardgolf.frontends.bots import levels  # noqa: F401
from cardgolf.frontends.web.app import device, thinking  # noqa: F401
from cardgolf.frontends.web.app.trial import first_replies

with Host(":memory:") as host:
    first_replies(host)
