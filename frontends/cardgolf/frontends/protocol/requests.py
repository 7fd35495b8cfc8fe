"""The requests that the pipe and HTTP share. Over HTTP, the path and the token give the game and
the seat."""

from typing import ClassVar, get_args

from attrs import frozen

from cardgolf.frontends.review.hints import HINTS_FROM

Options = dict[str, str | float | bool]


@frozen
class New:
    OP: ClassVar = "new"
    variant: str
    seats: list[str | None]
    """Each is a person's name, `bot:NAME`, or None for an open seat."""
    options: Options | None = None
    seed: str | None = None
    stack: list[str] | str | None = None


@frozen
class Join:
    OP: ClassVar = "join"
    game: str
    name: str
    entropy: str | None = None
    """Random text of up to 1,024 characters, which goes into every shuffle."""


@frozen
class Resign:
    OP: ClassVar = "resign"
    game: str
    seat: int


@frozen
class Substitute:
    OP: ClassVar = "substitute"
    game: str
    seat: int
    name: str


@frozen
class Look:
    OP: ClassVar = "view"
    game: str
    seat: int | None
    version: int | None = None


@frozen
class Move:
    OP: ClassVar = "move"
    game: str
    seat: int
    move: str
    version: int | None = None
    wait: bool = True
    """Whether to reply only once the bots have answered."""


@frozen
class Log:
    OP: ClassVar = "log"
    game: str
    seat: int | None
    since: int | None = None


@frozen
class Watch:
    OP: ClassVar = "watch"
    game: str
    seat: int | None


@frozen
class Follow:
    OP: ClassVar = "follow"
    after: int | None = None


@frozen
class Hint:
    OP: ClassVar = "hint"
    game: str
    seat: int
    bot: str = HINTS_FROM
    seed: str | None = None


@frozen
class Score:
    OP: ClassVar = "score"
    variant: str
    cards: list[str]
    options: Options | None = None


@frozen
class Variants:
    OP: ClassVar = "variants"


@frozen
class Games:
    OP: ClassVar = "games"
    limit: int | None = None


Request = (
    New
    | Join
    | Resign
    | Substitute
    | Look
    | Move
    | Log
    | Watch
    | Follow
    | Hint
    | Score
    | Variants
    | Games
)
REQUESTS: dict[str, type[Request]] = {request.OP: request for request in get_args(Request)}
