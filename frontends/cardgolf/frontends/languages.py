"""The languages that the page speaks, each read once."""

import json
from functools import cache
from pathlib import Path

from cardgolf.engine import Language, Refusal

LANGUAGES = ("en", "fr", "uk")
_CATALOGUES = Path(__file__).parent / "catalogues"


@cache
def language(code: str | None) -> Language:
    """With no code, English for programs: its sentences write `TH`, not `10♥`."""
    if code is None:
        return Language()
    if code not in LANGUAGES:
        raise Refusal("bad_request", f"`lang` must be one of: {', '.join(LANGUAGES)}.")
    path = _CATALOGUES / f"{code}.json"
    return Language(code, json.loads(path.read_bytes()) if path.exists() else {}, symbols=True)
