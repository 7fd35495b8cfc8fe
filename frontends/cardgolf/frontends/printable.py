"""Text from a record or another player, made safe for a terminal."""

import re

import click

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """With every control character but the newline spelled out, so that none takes effect."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def show(*lines: str) -> None:
    for line in lines:
        click.echo(printable(line))
