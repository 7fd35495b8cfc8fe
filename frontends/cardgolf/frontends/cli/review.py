"""`review`."""

from collections.abc import Iterator, Sequence

import click
from attrs import evolve

from cardgolf.engine import Language, Refusal
from cardgolf.engine.games import history, to_json
from cardgolf.eventstore import Stored
from cardgolf.frontends.bots.trying import uncovered
from cardgolf.frontends.cli.parameters import json_flag, plugins, show_json
from cardgolf.frontends.cli.progress import progress
from cardgolf.frontends.cli.sources import one_game
from cardgolf.frontends.console.text import columns, wrapped
from cardgolf.frontends.printable import show
from cardgolf.frontends.review import review as reviewing
from cardgolf.frontends.review.reasons import why
from cardgolf.frontends.review.review import Decision, Review


@click.command()
@click.argument("source", metavar="GAME|FILE")
@click.option("--seat", type=int, help="Only this seat's decisions, counting from 0.")
@click.option("--game", "pick", metavar="GAME", help="Which game, in a file of several.")
@json_flag
def review(source: str, seat: int | None, pick: str | None, as_json: bool) -> None:
    """Mistakes and luck, move by move. A running round is left out."""
    events = one_game(source, pick)
    seats = len(next(history(events)).names)
    if seat is not None and not 0 <= seat < seats:
        raise Refusal("bad_request", f"There is no seat {seat}. The seats are 0 to {seats - 1}.")
    with progress("Reviewing") as update:
        found = reviewing.review(events, plugins(), update)
    if seat is not None:
        own = tuple(decision for decision in found.decisions if decision.seat == seat)
        found = evolve(found, decisions=own, mistakes=reviewing.costliest(own))
    if as_json:
        show_json(to_json(found))
    else:
        show(*_mistakes(found, events), "", *_players(found), "", *_moves(found))


def _mistakes(found: Review, events: Sequence[Stored]) -> Iterator[str]:
    yield "Costliest mistakes" if found.mistakes else "No mistakes were found."
    for number, mistake in enumerate(found.mistakes, 1):
        name = found.players[mistake.seat].name
        yield wrapped(
            f"  {number}. Round {mistake.round}, version {mistake.version}: {name} played"
            f" {mistake.move}; {mistake.best} was better by {mistake.lost:.2f} {found.unit}.",
            "     ",
        )
        compared = reviewing.against_the_best(mistake, events, plugins(), f"`{mistake.move}`")
        yield wrapped(f"     {why(compared, Language())}", "     ")
        sight, known = compared.sight, []
        for zone in sight.zones:
            kind, _, owner = zone.partition("/")
            cards = sight.cards(zone)[uncovered(sight.rules, zone)]
            if any(cards):
                own = owner in ("", str(mistake.seat))
                label = kind if own else f"{found.players[int(owner)].name}'s {kind}"
                known.append(
                    " ".join([label, *("??" if card is None else card or "--" for card in cards)])
                )
        yield wrapped(f"     Known then: {'; '.join(known) or 'no card'}.", "     ")


def _players(found: Review) -> Iterator[str]:
    rounds = f"{found.rounds} round{'s' * (found.rounds != 1)}"
    yield f"Cards and play, in {found.unit} ahead over {rounds}"
    rows: list[Sequence[object]] = [("", "Result", "Luck", "Play", "Rest", "Lost", "Decisions")]
    for player in found.players:
        figures = (f"{n:+z.2f}" for n in (player.margin, player.luck, player.play, player.rest))
        rows.append((player.name, *figures, f"{player.lost:.2f}", player.decisions))
    yield from (f"  {line}" for line in columns(rows))
    yield wrapped(
        "Luck is what the cards gave. Play is what the others lost by their decisions, less what"
        " this player lost. The rest is what the judge cannot account for."
    )


def _moves(found: Review) -> Iterator[str]:
    def row(decision: Decision) -> Sequence[object]:
        return (
            decision.round,
            decision.version,
            found.players[decision.seat].name,
            decision.move,
            decision.best if decision.lost else "",
            f"{decision.lost:.2f}" if decision.lost else "",
            f"{decision.luck:+z.2f}" if decision.luck else "",
        )

    yield "Move by move"
    head = ("Round", "Version", "Player", "Move", "Better", "Lost", "Luck")
    yield from (f"  {line}" for line in columns([head, *map(row, found.decisions)], left=5))
