"""The second worker: it does bots' moves, hints and reviews, and can be ended at a deadline."""

import pickle

from cardgolf.engine import Refusal


def think(job: bytes) -> bytes:
    """A pickled `Job`'s result, or its refusal."""
    try:
        return pickle.dumps(pickle.loads(job)())
    except Refusal as refusal:
        return pickle.dumps(refusal)
