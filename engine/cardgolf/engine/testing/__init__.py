"""For a plugin's tests: the engine's contract in one call, and games from a stacked pack."""

from cardgolf.engine.testing.contract import check
from cardgolf.engine.testing.stacked import Stacked

__all__ = ["Stacked", "check"]
