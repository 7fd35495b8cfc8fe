"""Write the last section of docs/commands.md from the commands' own help.

Run `python scripts/command_reference.py` after changing a command.
"""

from pathlib import Path

import click

from cardgolf.frontends.cli import BUILT_IN, cardgolf

PAGE = Path(__file__).parents[1] / "docs/commands.md"

_HEAD = """\
## Every command

<!-- Do not edit below this line: scripts/command_reference.py writes it. -->

`cardgolf COMMAND --help` gives every flag, with its default and its range.

| Command | What it does |
|---|---|
"""


def commands_md() -> str:
    guide, _, _ = PAGE.read_text(encoding="utf-8").partition(_HEAD.splitlines()[0])
    return guide + _HEAD + "".join(map(_row, BUILT_IN))


def _row(name: str) -> str:
    command = cardgolf.get_command(click.Context(cardgolf), name)
    assert command
    usage = " ".join([name, *command.collect_usage_pieces(click.Context(command))[1:]])
    cells = f"`{usage}`", command.get_short_help_str(limit=200)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


if __name__ == "__main__":
    PAGE.write_text(commands_md(), encoding="utf-8", newline="\n")
