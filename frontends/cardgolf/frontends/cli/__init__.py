"""The `cardgolf` command. A command's module, and its libraries, load only when it is run."""

import io
import os
import sys
from importlib import import_module

import click

from cardgolf.engine import Refusal
from cardgolf.frontends.cli.parameters import DB, complain
from cardgolf.frontends.cli.plugin_commands import left_out, plugin_commands

MODULES = {
    "playing": ("play", "resume", "settings", "pipe"),
    "reference": ("variants", "rules", "score"),
    "results": ("games", "rounds", "stats", "rebuild"),
    "replaying": ("replay", "fork"),
    "records": ("audit", "checkpoint", "export", "import"),
    "review": ("review",),
    "arena": ("arena",),
    "training": ("train",),
    "playtest": ("playtest",),
    "authoring": ("new-variant", "check"),
    "serve": ("serve",),
    "visitors": ("link", "subscriber", "forget"),
    "copying": ("copy-store",),
    "schemas": ("schemas",),
    "building": ("build-app",),
}
BUILT_IN = {name: module for module, names in MODULES.items() for name in names}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*BUILT_IN, *plugin_commands()]))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in BUILT_IN:
            offered = vars(import_module(f"{__name__}.{BUILT_IN[name]}")).values()
            command = next(c for c in offered if isinstance(c, click.Command) and c.name == name)
        elif name in plugin_commands():
            command = plugin_commands()[name]
        else:
            return None
        if not any("--db" in parameter.opts for parameter in command.params):
            command.params.append(DB)
        return command

    def get_help(self, ctx: click.Context) -> str:
        _say_what_is_left_out()
        return super().get_help(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command, the arguments are `play`'s."""
        at = 2 if args[:1] == ["--db"] else 1 if args and args[0].startswith("--db=") else 0
        first = args[at] if len(args) > at else "-"
        if first.startswith("-") and first not in ("-h", "--help", "--version") and len(args) >= at:
            args = [*args[:at], "play", *args[at:]]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.NoSuchCommand:
            _say_what_is_left_out()
            raise
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            complain("Stopped.")
            ctx.exit(130)
        except Exception as error:
            if os.environ.get("CARDGOLF_DEBUG"):
                raise
            complain(_explained(error, ctx.invoked_subcommand))
            ctx.exit(2)


def _say_what_is_left_out() -> None:
    for sentence in left_out(BUILT_IN):
        complain(sentence)


def _explained(error: Exception, command: str | None) -> str:
    from cardgolf.eventstore import StoreError

    if isinstance(error, Refusal | StoreError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename or 'Input or output failed'}: {error.strerror or error}."
    return (
        f"The command {command} failed: {type(error).__name__}: {error}."
        " Set CARDGOLF_DEBUG=1 to see where."
    )


@click.group(cls=Commands, params=[DB], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardgolf")
def cardgolf() -> None:
    """Card games against a bot or a friend. With no command, it plays."""


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, a pipe or a file would get the system's code page, which has no suits.
            utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="replace")
    cardgolf()
