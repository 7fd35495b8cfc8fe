"""`link`, `subscriber` and `forget`."""

import re
from typing import TYPE_CHECKING

import click

from cardgolf.engine import Refusal
from cardgolf.frontends.cli.parameters import json_flag, open_host, show_json
from cardgolf.frontends.cli.serve import HOST, PORT, Site
from cardgolf.frontends.cli.sources import NONE_UNFINISHED
from cardgolf.frontends.printable import show

if TYPE_CHECKING:
    from cardgolf.frontends.club.visitors import Visitor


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
