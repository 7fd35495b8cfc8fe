"""`serve`, `link`, `subscriber` and `forget`."""

import gc
import os
import re
import signal
import socket
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardgolf.engine import Refusal
from cardgolf.eventstore import Store
from cardgolf.frontends.cli.parameters import json_flag, open_host, show_json
from cardgolf.frontends.cli.sources import NONE_UNFINISHED
from cardgolf.frontends.printable import show

if TYPE_CHECKING:
    from cardgolf.frontends.club.visitors import Visitor
    from cardgolf.frontends.web.server.running import Server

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
def serve(
    host: str | None,
    port: int,
    lan: bool,
    public_url: str | None,
    allow_origin: tuple[str, ...],
    patience: int,
    rate: int,
    bot_time: int,
) -> None:
    """Serve the browser table and the HTTP API."""
    from cardgolf.frontends.web.server import network
    from cardgolf.frontends.web.server.policy import Policy
    from cardgolf.frontends.web.server.running import Server

    nearby = network.lan_addresses() if lan else []
    if lan and not nearby:
        raise Refusal("bad_request", "This machine is on no network. Join one, or leave out --lan.")
    games = open_host()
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
        )
        server = Server(games, policy)
        nearby = [f"On this network: {address}" for address in shared]
        proxy = [f"Through the proxy: {public_url}"] * bool(public_url)
        store = _described(games.store)
        _run(
            server,
            listener,
            f"Cardgolf is at {here}",
            *nearby,
            *proxy,
            store,
            "Press Ctrl-C to stop.",
        )


def _described(store: Store) -> str:
    is_file = store.name != ":memory:" and "://" not in store.name
    where = Path(store.name).expanduser().resolve() if is_file else store.name
    return f"Its store is {where}, which is {'not new' if store.position() else 'new and empty'}."


def _run(server: "Server", listener: socket.socket, *greeting: str) -> None:
    """Until a signal. uvicorn raises it again, and to die of it would leave the store open."""
    from cardgolf.frontends.web.server.log import start_log

    start_log()
    for name in "SIGTERM", "SIGBREAK":  # the second is Windows's
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            show(*greeting)
            server.api.pool.warm_up()
            _tune_process()
            server.run([listener])
    finally:
        server.api.close()
    # Python would wait for ever for a thread that is stuck in a plugin's hook.
    last_resort = threading.Timer(5, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _tune_process() -> None:
    gc.freeze()  # or each full collection walks every library, while all the games wait
    # A pause grows with all that was made since the last of its kind, so the middle generation is
    # looked at sooner than usual. A full collection stops every game, and seldom finds anything.
    gc.set_threshold(2000, 2, 400)
    sys.setswitchinterval(0.0005)  # each read of the store would wait 5 ms for a slow hook
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # a stream is an open file
        with suppress(ValueError, OSError):
            most = 10240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


@click.command()
@click.argument("game", required=False)
@click.option("--seat", type=int, help="Only this seat, from 0.  [default: each person's]")
@click.option(
    "--url", type=Site(), default=f"http://{HOST}:{PORT}", show_default=True, help="The server."
)
@json_flag
def link(game: str | None, seat: int | None, url: str, as_json: bool) -> None:
    """Print a link that opens a seat in the browser, once.

    GAME is by default the latest unfinished one begun here. `cardgolf serve` must run on the same
    store.
    """
    from cardgolf.frontends.club.seats import Seats, own_unfinished_games

    host = open_host(create=False)
    latest = game or next((found.game for found in own_unfinished_games(host.store)), None)
    if latest is None:
        raise Refusal("unknown_game", NONE_UNFINISHED)
    found = host.load(host.find(latest))
    keys = Seats(host.store, found.id).read()
    seats = sorted(s for s in keys.people(found) if found.names[s] and seat in (None, s))
    if not seats:
        where = "this game" if seat is None else f"seat {seat}"
        listed = ", ".join(f"{s} {name or '(open)'}" for s, name in enumerate(found.names))
        raise Refusal("bad_request", f"No person sits in {where}. The seats are: {listed}.")
    links = [
        {"seat": s, "name": found.names[s], "url": f"{url}/#/seat/{found.id}/{keys.link(s)}"}
        for s in seats
    ]
    if as_json:
        return show_json({"game": found.id, "links": links})
    return show(*(f"{each['name']}: " * (len(links) > 1) + str(each["url"]) for each in links))


@click.command()
@click.argument("visitor")
@click.option("--on/--off", default=True, help="Give the flag, or take it away.")
def subscriber(visitor: str, on: bool) -> None:
    """Give a visitor one more coin a day.

    VISITOR is the id in their profile.
    """
    found = _visitor(visitor)
    unseen = " They have not played here yet, so check the id." * (not found.version)
    found.subscribe(on)
    show(f"Visitor {found.id} is {'a' if on else 'not a'} subscriber.{unseen}")


@click.command()
@click.argument("visitor")
def forget(visitor: str) -> None:
    """Take a visitor's name and profile out of all that the server shows, for good.

    VISITOR is the id in their profile.
    """
    from cardgolf.frontends.club import forgetting

    found, host = _visitor(visitor), open_host()
    if not found.version and not any(host.store.read(f"settings:{found.id}")):
        raise Refusal("bad_request", f"There is no visitor {found.id} in this store.")
    forgetting.forget(host, found.id)
    show(f"Visitor {found.id} is forgotten. The records of their games keep the names they used.")


def _visitor(typed: str) -> "Visitor":
    from cardgolf.frontends.club.visitors import visitor_of

    if not re.fullmatch("[0-9a-f]{24}", id := typed.strip().lower()):
        raise Refusal("bad_request", f"A visitor's id is 24 of 0-9 and a-f, not {typed!r}.")
    if (store := open_host(create=False).store).name == ":memory:":
        raise Refusal("bad_request", "There is no store here yet, so there is no visitor.")
    return visitor_of(store, id)
