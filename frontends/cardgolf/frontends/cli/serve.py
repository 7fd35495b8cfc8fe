"""`serve`."""

import re
import socket
from ipaddress import ip_address
from pathlib import Path

import click

from cardgolf.engine import Refusal
from cardgolf.eventstore import Store
from cardgolf.frontends.cli.parameters import open_host
from cardgolf.frontends.printable import show

HOST, PORT = "127.0.0.1", 8000


class Site(click.ParamType[str]):
    """A site's address, written as a browser writes it in `Origin`."""

    name = "URL"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        found = re.fullmatch(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", value.strip().lower())
        if not found:
            self.fail(f"write it as https://NAME or http://NAME:PORT, with no path, not {value!r}")
        usual = {"http": ":80", "https": ":443"}[found[1]]
        return f"{found[1]}://{found[2]}{'' if found[3] in (None, usual) else found[3]}"


@click.command(context_settings={"show_default": True})
@click.option("--host", help=f"The address to listen on.  [default: {HOST}]")
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, help="0 for any free one.")
@click.option("--lan", is_flag=True, help="Let in phones and computers on the same network.")
@click.option("--public-url", type=Site(), help="The address that a proxy in front serves.")
@click.option("--allow-origin", type=Site(), multiple=True, help="Let in someone else's page.")
@click.option(
    "--patience",
    type=click.IntRange(1),
    default=120,
    metavar="SECONDS",
    help="How long a player may idle before the others can call in a bot.",
)
@click.option(
    "--rate",
    type=click.IntRange(1),
    default=500,
    metavar="N",
    help="New games a minute from one address. The other limits grow with it.",
)
@click.option(
    "--bot-time",
    type=click.IntRange(1, 3600),
    default=10,
    metavar="SECONDS",
    help="How long a bot may think about a move before it is stopped.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    metavar="N",
    help="Processes that answer requests. One carries a few hundred live games.",
)
def serve(
    host: str | None,
    port: int,
    lan: bool,
    public_url: str | None,
    allow_origin: tuple[str, ...],
    patience: int,
    rate: int,
    bot_time: int,
    workers: int,
) -> None:
    """Serve the browser table and the HTTP API."""
    from cardgolf.frontends.web.server import network, running
    from cardgolf.frontends.web.server.policy import Policy

    nearby = network.lan_addresses() if lan else []
    if lan and not nearby:
        raise Refusal("bad_request", "This machine is on no network. Join one, or leave out --lan.")
    games = open_host()
    if workers > 1 and games.store.name == ":memory:":
        raise Refusal("bad_request", "Several workers cannot share a store that is in memory.")
    with network.listen(host or ("0.0.0.0" if lan else HOST), port) as listener:
        bound, port = listener.getsockname()[:2]
        everywhere, exposed = ip_address(bound).is_unspecified, not ip_address(bound).is_loopback
        here = network.url({"0.0.0.0": HOST, "::": "::1"}.get(bound, bound), port)
        shared = [network.url(address, port) for address in nearby if everywhere or not host]
        machine = socket.gethostname().lower()
        policy = Policy(
            patience=patience,
            rate=rate,
            bot_time=bot_time,
            address=public_url or next(iter(shared), None),
            names=frozenset([(host or HOST).lower(), *[machine, f"{machine}.local"] * exposed]),
            exposed=exposed,
            origins=allow_origin,
            proxied=bool(public_url),
            workers=workers,
        )
        greeting = [
            f"Cardgolf is at {here}",
            *(f"On this network: {address}" for address in shared),
            *[f"Through the proxy: {public_url}"] * bool(public_url),
            _described(games.store),
            "Press Ctrl-C to stop.",
        ]
        location = games.store.backend.location
        running.serve(location, games.plugins, policy, listener, lambda: show(*greeting))


def _described(store: Store) -> str:
    is_file = store.name != ":memory:" and "://" not in store.name
    where = Path(store.name).expanduser().resolve() if is_file else store.name
    return f"Its store is {where}, which is {'not new' if store.position() else 'new and empty'}."
