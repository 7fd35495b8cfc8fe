"""Write the last section of docs/commands.md from the commands' own help.

Run `python scripts/command_reference.py` after changing a command or a flag.
"""

import re
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path
from textwrap import fill

import click

from cardgolf.frontends.cli import BUILT_IN, cardgolf

PAGE = Path(__file__).parents[1] / "docs/commands.md"

_HEAD = """\
## Every command

<!-- Do not edit below this line: scripts/command_reference.py writes it. -->

Every command also takes [`--db`](#the-store), and `--help`, which adds the range of each number.
"""


def commands_md() -> str:
    guide, _, _ = PAGE.read_text(encoding="utf-8").partition(_HEAD.splitlines()[0])
    return "\n".join([guide + _HEAD, *(f"{part}\n" for name in BUILT_IN for part in _parts(name))])


def _parts(name: str) -> Iterator[str]:
    command = cardgolf.get_command(click.Context(cardgolf), name)
    assert command
    context = click.Context(command, **command.context_settings)
    usage = " ".join(["cardgolf", name, *command.collect_usage_pieces(context)[1:]])
    yield f"### `{name}`"
    text = f"`{usage}`: {cleandoc(command.help or '')}"
    yield from (fill(paragraph, 100, break_on_hyphens=False) for paragraph in text.split("\n\n"))
    flags = [p for p in command.params if isinstance(p, click.Option) and "--db" not in p.opts]
    if rows := [_row(*record) for flag in flags if (record := flag.get_help_record(context))]:
        yield "\n".join(["| Flag | Meaning |", "|---|---|", *rows])


def _row(flag: str, meaning: str) -> str:
    """Click's notes in brackets become sentences, but a range is left to `--help`."""
    notes = "; ".join(re.findall(r"  \[(.*?)\]", meaning)).split("; ")
    kept = [note for note in notes if note.startswith(("default", "required"))]
    words = [meaning.partition("  [")[0], *(f"{note[0].upper()}{note[1:]}." for note in kept)]
    cells = f"`{re.sub('INTEGER( RANGE)?', 'N', flag)}`", " ".join(words)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    PAGE.write_text(commands_md(), encoding="utf-8", newline="\n")
