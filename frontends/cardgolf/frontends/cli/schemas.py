"""`schemas`."""

import click

from cardgolf.frontends.cli.parameters import json_flag, show_json

_NAMES = ("request", "reply", "view", "event", "http", "openapi")


@click.command()
@click.argument("name", required=False, type=click.Choice(_NAMES))
@json_flag
def schemas(name: str | None, as_json: bool) -> None:
    """Print the protocol's JSON Schemas, or one of them."""
    from cardgolf.frontends.club import schemas as made

    show_json(made.schemas()[name] if name else made.schemas())
