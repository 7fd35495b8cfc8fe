"""The commands that plugins add. The engine does not know click, so they are checked here."""

import sys
from collections.abc import Container
from contextlib import redirect_stdout, suppress
from importlib.metadata import entry_points

import click

from cardgolf.frontends.cli.parameters import plugins


def plugin_commands() -> dict[str, click.Command]:
    offered = plugins().commands.items()
    return {name: command for name, command in offered if isinstance(command, click.Command)}


def left_out(built_in: Container[str]) -> list[str]:
    """A sentence for each plugin that did not load, and for each command that cannot be used."""
    sentences = list(plugins().problems.values())
    for name, command in plugins().commands.items():
        if not isinstance(command, click.Command):
            cause = f"its hook `commands` must give click commands, not {type(command).__name__}"
        elif name in built_in:
            cause = "Cardgolf has one of that name"
        else:
            continue
        sentences.append(f"The command {name} of {_plugin_with(name)} was left out: {cause}.")
    return sentences


def _plugin_with(command: str) -> str:
    """`Plugins` does not keep which plugin gave a command, so each is asked again."""
    for entry in entry_points(group="cardgolf"):
        if entry.name in plugins().problems:
            continue
        with suppress(Exception), redirect_stdout(sys.stderr):  # most plugins have no such hook
            if any(offered.name == command for offered in entry.load().commands()):
                return f"the plugin {entry.name} ({entry.value})"
    return "a plugin"
