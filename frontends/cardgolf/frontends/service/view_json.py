"""A view as JSON values, made once for all who are sent it. Nothing may change what is returned."""

from typing import Any

from attrs import evolve

from cardgolf.engine.games import ResultView, View, to_json

_KEPT_VIEWS, _KEPT_RESULTS = 64, 2048

# Keyed by identity. Each entry holds its object too, so that the key cannot be used again.
_views: dict[int, tuple[View, Any]] = {}
_results: dict[int, tuple[ResultView, Any]] = {}


def view_json(view: View) -> Any:
    """A move's reply and its stream share a view, and all later views share a round's result."""
    if not (kept := _views.get(id(view))):
        results = [_result_json(result) for result in view.results]
        if len(_views) >= _KEPT_VIEWS:
            _views.clear()
        kept = _views[id(view)] = view, to_json(evolve(view, results=())) | {"results": results}
    return kept[1]


def _result_json(result: ResultView) -> Any:
    if not (kept := _results.get(id(result))):
        if len(_results) >= _KEPT_RESULTS:
            _results.clear()
        kept = _results[id(result)] = result, to_json(result)
    return kept[1]
