"""A finished game as one file, which replays it on the page's own table with no server."""

import base64
import gzip
import json
import posixpath
import re
from collections import deque
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from attrs import frozen

from cardgolf.engine import Language, Refusal, games, say
from cardgolf.engine.games import Host, ResultView, to_json
from cardgolf.eventstore import Stored
from cardgolf.frontends.club.settings import PACES
from cardgolf.frontends.club.stream import Frame
from cardgolf.frontends.installed import variant_info
from cardgolf.frontends.languages import language as language_of

_PAGE = Path(__file__).parents[1] / "web/page"
_MAIN = "sealed.js"
_STYLES = "base", "cards", "table", "screens", "play", "review"
_IMPORT = re.compile(r'^(import [^;]*? from )"(\.[^"]+)"', re.MULTILINE)


@frozen
class Film:
    """A whole game from every seat, and then face up."""

    frames: list[list[dict[str, Any]]]
    """By version and viewer: the fields of a replay's frame that differ from the frame before it.

    That is the last viewer's, or for the first viewer their own of the last version. The fields
    that are no longer there are listed in `gone`.
    """
    results: tuple[ResultView, ...]


def film(host: Host, events: Sequence[Stored], language: Language) -> Film:
    (game,) = deque(games.history(events), 1)
    language = host.language(game.variant, language)
    if not game.over:
        raise Refusal("forbidden", say("That is possible only once the game is over."))
    seats = [*range(len(game.names)), None]
    reels = [games.replay(events, seat, seat is None, language) for seat in seats]
    frames, first, results = [], dict[str, Any](), tuple[ResultView, ...]()
    for views in zip(*reels, strict=True):
        whole = [to_json(Frame.of(view)) | {"zones": None} for view in views]  # the steps have them
        frames.append([*map(_changes, [first, *whole], whole)])
        first, results = whole[0], views[0].results
    return Film(frames, results)


def replay_page(host: Host, events: Sequence[Stored], language: Language | None = None) -> str:
    language, game = language or language_of("en"), next(games.history(events))
    installed = game.variant in host.plugins.variants
    options = game.start.options
    about = (
        [to_json(variant_info(host.plugins, game.variant, language, options))] if installed else []
    )
    contents = {
        "film": to_json(film(host, events, language)),
        "profile": {"language": language.code, "back": "rushnyk", "pace": "normal", "paces": PACES},
        "catalogue": {"catalogue": dict(language.catalogue)},
        "variants": {"variants": about},
        "rules": next(iter(about), None),
    }
    compact = json.dumps(contents, separators=(",", ":"))
    styles = "".join((_PAGE / f"styles/{name}.css").read_text("utf-8") for name in _STYLES)
    return f"""<!doctype html>
<html lang="{language.code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline' data:">
<title>{escape(game.start.title)} · Cardgolf</title>
<script id="record" type="text/plain">{_packed("".join(games.export(events)))}</script>
<script id="contents" type="text/plain">{_packed(compact)}</script>
<style>{styles}</style>
<script type="importmap">{_modules()}</script>
<script type="module">import "{_MAIN}";</script>
<body><noscript>Cardgolf needs JavaScript, which is turned off here.</noscript></body>
</html>
"""


def _changes(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    changed = {key: value for key, value in now.items() if before.get(key, ...) != value}
    return changed | ({"gone": gone} if (gone := sorted(before.keys() - now.keys())) else {})


def _packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


@cache
def _modules() -> str:
    """An import map that holds the modules themselves, each under its path."""
    found, wanted = dict[str, str](), [_MAIN]

    def by_path(its: re.Match[str]) -> str:
        wanted.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), its[2])))
        return f'{its[1]}"{wanted[-1]}"'

    while wanted:
        if (name := wanted.pop()) not in found:
            source = _IMPORT.sub(by_path, (_PAGE / name).read_text("utf-8"))
            found[name] = (
                f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
            )
    return json.dumps({"imports": found})
