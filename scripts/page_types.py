"""Write the page's `types.js` from the HTTP schemas: `python scripts/page_types.py`."""

import json
from pathlib import Path
from typing import Any

from cardgolf.frontends import web
from cardgolf.frontends.club.schemas import schemas

TYPES = Path(web.__file__).parent / "page/types.js"

_HEAD = """\
/** What the server sends. Do not edit: scripts/page_types.py writes it from the schemas. */

/** @typedef {(string | null)[]} Faces */
/** @typedef {string | number | boolean | null} Value */
/** @typedef {Step["effects"][number]} Effect */
"""
_PAGE_NAMES = {
    **{f"{name}View": name for name in ("Zone", "Tap", "Offer", "Player", "Result")},
    **{f"{name}View": name for name in ("Counter", "Award", "Side", "Trick")},
    **{f"{name}Info": name for name in ("Option", "Variant")},
    "OwnGame": "Summary",
    "Error": "ErrorBody",  # JavaScript has an Error of its own
}


def types_js() -> str:
    definitions = schemas()["http"]["$defs"]
    typedefs = (_typedef(_PAGE_NAMES.get(name, name), it) for name, it in definitions.items())
    return "\n".join([_HEAD, *typedefs, "export {};\n"])


def _typedef(name: str, schema: dict[str, Any]) -> str:
    lines = [f"@typedef {{object}} {name} {schema.get('description', '')}"]
    for field, part in schema["properties"].items():
        shown = field if field in schema["required"] else f"[{field}]"
        lines.append(f"@property {{{_type(part)}}} {shown} {part.get('description', '')}")
    return "".join(["/**\n", *(f" * {line.strip()}\n" for line in lines), " */\n"])


def _type(schema: dict[str, Any]) -> str:
    match schema:
        case {"$ref": str(path)}:
            name = path.rpartition("/")[2]
            return _PAGE_NAMES.get(name, name)
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(map(_type, choices)))
        case {"type": list(kinds)}:
            return _type({"anyOf": [{"type": kind} for kind in kinds]})
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"const": value}:
            return json.dumps(value)
        case {"items": item}:
            return f"({inner})[]" if " | " in (inner := _type(item)) else f"{inner}[]"
        case {"additionalProperties": item}:
            return f"Record<string, {_type(item)}>"
    return str(schema.get("type", "unknown")).replace("integer", "number")


if __name__ == "__main__":
    TYPES.write_text(types_js(), encoding="utf-8", newline="\n")
