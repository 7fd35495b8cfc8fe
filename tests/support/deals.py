"""A game with no seed is dealt the same cards in every run of a test.

Only the draws that decide cards are fixed. Ids, cookies and tokens stay random, so two processes
never make the same one. Set CARDGOLF_TEST_DEALS to any text to run the tests on other deals.
"""

import os
import secrets
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

FOLDER = str(Path(__file__).parent)
LUCK = os.environ.get("CARDGOLF_TEST_DEALS", "")
DEALERS = ("cardgolf.engine.match", "cardgolf.engine.loop.decisions", "cardgolf.frontends.cli.")
"""The modules that draw a seed for whoever gives none."""

_real_token_hex = secrets.token_hex
_streams, _label = {}, ""


def fix(label):
    restart(label)
    secrets.token_hex = _token_hex


def restart(label):
    """Draws after this depend only on `label`, and not on what ran before."""
    global _streams, _label
    _streams, _label = {}, f"{LUCK}:{label}"


@contextmanager
def apart(label):
    """As `restart`, and afterwards the earlier draws go on from where they were."""
    global _streams, _label
    before = _streams, _label
    restart(label)
    try:
        yield
    finally:
        _streams, _label = before


def draw(user, size):
    return _streams.setdefault(user, Random(f"{_label}:{user}")).randbytes(size)


def _token_hex(nbytes=None):
    caller = sys._getframe(1).f_globals.get("__name__", "")
    return draw(caller, nbytes).hex() if caller.startswith(DEALERS) else _real_token_hex(nbytes)


def entropy_script():
    """JavaScript that fixes what a page adds to a shuffle. It draws nothing else of this size."""
    return f"""{{
      const [next, real] = [{list(draw("page", 32))}, crypto.getRandomValues.bind(crypto)];
      crypto.getRandomValues = (bytes) =>
        bytes.length === next.length ? (next[0]++, bytes.set(next), bytes) : real(bytes);
    }}"""
