"""The test vectors, as they stand in docs/record.md."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs/record.md").read_text(encoding="utf-8")
_VECTORS = _PAGE.partition("## Test vectors")[2]
_ROWS = [
    [cell.replace("`", "").strip() for cell in line.split("|")[1:-1]]
    for line in _VECTORS.splitlines()
    if line.startswith("|") and "`" in line
]

VALUES = dict(row for row in _ROWS if len(row) == 2)
SHUFFLES = [
    (entropy.split(), int(round), int(number), stack.split(), result.split())
    for entropy, round, number, stack, result in (row for row in _ROWS if len(row) == 5)
]
RECORD, RECEIPT = re.findall(r"```\w+\n(.*?)\n```", _VECTORS, re.DOTALL)
assert SHUFFLES
