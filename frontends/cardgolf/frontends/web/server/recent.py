"""The JSON of the last few views, since a mover's reply and their stream carry the same one."""

from collections.abc import Callable

import orjson

from cardgolf.engine import Language
from cardgolf.engine.games import View, to_json

_KEPT = 256


class RecentViews:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, int, int | None, Language], bytes] = {}

    def text(
        self, game: str, version: int, seat: int | None, words: Language, make: Callable[[], View]
    ) -> bytes:
        key = game, version, seat, words
        if (text := self._texts.get(key)) is None:
            if len(self._texts) >= _KEPT:
                self._texts.clear()
            text = self._texts[key] = orjson.dumps(to_json(make()))
        return text
