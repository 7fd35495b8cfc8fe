"""What is declared of a route."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, get_type_hints

from attrs import frozen

from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.club.permissions import any_viewer, player, viewer
from cardgolf.frontends.club.repeats import Made
from cardgolf.frontends.protocol import MAX_REQUEST


@frozen
class Route:
    answer: Callable[..., object]
    needs: Callable[[Call], object] | None = None
    """What is checked before the request's fields are."""
    cost: Literal["free", "request", "game", "guess"] = "request"
    """Which of a server's rate limits it counts against."""
    again: Callable[[Call, Made], object] | None = None
    """How it answers when it is sent again with its `Idempotency-Key`."""
    largest: int = MAX_REQUEST
    """Bytes of its body."""

    @cached_property
    def request(self) -> Any:
        """The class of the function's second argument, if it has one."""
        hints = get_type_hints(self.answer)
        return next((hints[name] for name in hints.keys() - {"call", "return"}), None)

    @property
    def settled(self) -> tuple[str, ...]:
        """The fields of a request that the path and the token give, whatever the caller sends."""
        return ("game", "seat") if self.needs in (player, viewer) else ("game",)

    @property
    def defaulted(self) -> tuple[str, ...]:
        """Those that the token gives, unless the caller does."""
        return ("seat",) if self.needs is any_viewer else ()
