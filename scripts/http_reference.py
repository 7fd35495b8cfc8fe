"""Write the last part of docs/http.md from the routes: `python scripts/http_reference.py`."""

import inspect
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from cardgolf.frontends.club import permissions
from cardgolf.frontends.club.route import Route
from cardgolf.frontends.club.routes import ROUTES
from cardgolf.frontends.club.schemas import schemas

PAGE = Path(__file__).parents[1] / "docs/http.md"

_MARK = "<!-- scripts/http_reference.py writes the rest of this page. -->\n"
_NEEDS: dict[object, str] = {
    permissions.player: "a token",
    permissions.invited: "the invitation",
    permissions.hosting: "the host's cookie",
    permissions.finished: "a finished game",
}
_EXPLAINED = (
    *(
        "Access",
        "RoomState",
        "OpenTable",
        "Profile",
        "Device",
        "OwnGame",
        "Rated",
        "Due",
        "Retried",
    ),
)
_LEFT_OUT = "warning", "problems"  # the text explains one, and only the pipe has the other


def page() -> str:
    written, schema = PAGE.read_text("utf-8").partition(_MARK)[0], schemas()["http"]
    return written + _MARK + "\n".join(["", *_routes(schema), *_fields(schema), ""])


def _routes(schema: dict[str, Any]) -> Iterator[str]:
    yield "| Route | What it does | Needs | Takes | Gives |\n|---|---|---|---|---|"
    for name, route in sorted(ROUTES.items(), key=lambda item: item[0].split()[::-1]):
        parts = schema["properties"][name]["properties"]
        gives = "a stream" if "event" in parts else "a file"
        if "reply" in parts:
            reply = parts["reply"]["anyOf"][0]["$ref"].rpartition("/")[2]
            gives = _link(reply) if reply in _EXPLAINED else _names(schema["$defs"][reply])
        path = name.replace(" ", " /api").replace("{id}", "ID")
        does, takes = inspect.getdoc(route.answer), ", ".join(_taken(route))
        assert does, f"{name} needs a docstring"
        does = re.sub(
            f"(?<=each) an? ({'|'.join(_EXPLAINED)})", lambda m: f" as in {_link(m[1])}", does
        )
        yield f"| `{path}` | {does} | {_NEEDS.get(route.needs, '')} | {takes} | {gives} |"


def _fields(schema: dict[str, Any]) -> Iterator[str]:
    for name in _EXPLAINED:
        fields = schema["$defs"][name]["properties"]
        yield f"\n### {name}\n"
        if plain := [f"`{field}`" for field, it in fields.items() if "description" not in it]:
            yield f"Besides those below, it has {', '.join(plain)}.\n"
        yield "| Field | Meaning |\n|---|---|"
        for field, it in fields.items():
            if "description" in it:
                yield f"| `{field}` | {it['description']} |"


def _taken(route: Route) -> Iterator[str]:
    for field in attrs.fields(route.request) if route.request else ():
        if field.name in route.settled:
            continue
        if field.default is attrs.NOTHING and field.name not in route.defaulted:
            yield f"`{field.name}`"
        else:
            default = None if field.default is attrs.NOTHING else field.default
            yield f"`{field.name}?`" + (f" ({json.dumps(default)})" if default else "")


def _names(schema: dict[str, Any]) -> str:
    names = (name for name in schema["properties"] if name not in _LEFT_OUT)
    return ", ".join(f"`{name}{'?' * (name not in schema['required'])}`" for name in names)


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
