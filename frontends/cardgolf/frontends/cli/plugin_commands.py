"""The commands that plugins add. The engine does not know click, so they are checked here."""

from collections.abc import Container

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
        source = plugins().command_sources[name]
        sentences.append(f"The command {name} of the plugin {source} was left out: {cause}.")
    return sentences
