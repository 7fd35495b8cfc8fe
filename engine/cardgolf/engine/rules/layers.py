"""Hooks laid over one another: a game's over its base's, and house rules over both."""

from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any

from attrs import frozen


@frozen
class Wrapper:
    """A hook that yields once, as pluggy's do, to get the result of the hooks beneath it.

    It may also return without yielding, and they are then not called: that is how a move is added.
    """

    function: Callable[..., Generator[None, Any, Any]]

    def __call__(self, *arguments: object) -> Any:
        return _wrapped("", self, lambda *_: None)(*arguments)


Layer = Mapping[str, Callable[..., Any]]

_MUST_ANSWER = ("variant", "pack", "moves", "worth", "score", "dealt_in")


def compose(layers: Iterable[Layer], fallbacks: Layer) -> dict[str, Callable[..., Any]]:
    """One function for each hook. A fallback stands beneath a wrapper that has nothing else."""
    found: dict[str, Callable[..., Any]] = {}
    for layer in layers:
        for name, hook in layer.items():
            beneath = found.get(name) or fallbacks.get(name) or (lambda *_: None)
            found[name] = _wrapped(name, hook, beneath) if isinstance(hook, Wrapper) else hook
    return found


def _wrapped(name: str, wrapper: Wrapper, beneath: Callable[..., Any]) -> Callable[..., Any]:
    def hook(*arguments: object) -> Any:
        running = wrapper.function(*arguments)
        try:
            next(running)
        except StopIteration as returned:
            return returned.value
        try:
            try:
                result = beneath(*arguments)
            except Exception as error:
                running.throw(error)
            else:
                running.send(result)
        except StopIteration as returned:
            if returned.value is None and name in _MUST_ANSWER:
                raise TypeError(f"the wrapper of `{name}` yields, but returns nothing") from None
            return returned.value
        raise RuntimeError("a wrapper may yield only once")

    return hook
