"""Which seats of a game are people's."""

from cardgolf.engine.games import Game
from cardgolf.frontends.web.server.keys import Keys


def is_bot(name: str | None) -> bool:
    return name is not None and name.strip().lower().startswith("bot:")


def people(game: Game, keys: Keys) -> set[int]:
    """A seat is a person's while it is open, and while a bot stands in."""
    named = {seat for seat, name in enumerate(game.names) if not is_bot(name)}
    return named | {key.seat for key in keys.tokens.values()}


def on_one_device(game: Game, keys: Keys) -> bool:
    seats, held = people(game, keys), keys.tokens.values()
    all_here = len({key.visitor for key in held}) == 1 and seats == {key.seat for key in held}
    return len(seats) == 1 or all_here
