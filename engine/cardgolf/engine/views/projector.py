"""Making a view from a game."""

from functools import lru_cache
from typing import cast

from cardgolf.engine.events import Resigned
from cardgolf.engine.language import Language, Phrase, say
from cardgolf.engine.players import Player
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.scoring import lives_left
from cardgolf.engine.state.game import Game
from cardgolf.engine.table import shuffle
from cardgolf.engine.views.labels import labels
from cardgolf.engine.views.log import Entry, entry
from cardgolf.engine.views.narration import verdict
from cardgolf.engine.views.offers import Wording
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.results import result_view
from cardgolf.engine.views.steps import steps
from cardgolf.engine.views.tables import counter_views, last_trick, side_views, zone_views
from cardgolf.engine.views.view import PlayerView, View

_NO_WORDING = Wording()
_SPEAK_TO_ALL = {"status", "interruptions"}
"""Without these hooks, the rules have nothing to say to a seat that the game does not wait for."""


@lru_cache(maxsize=256)
def language_for(variant: str, plugins: Plugins, language: Language) -> Language:
    found = plugins.variants.get(variant)
    return found.translating(language) if found else language


def view(game: Game, seat: int | None, plugins: Plugins, language: Language) -> View:
    game.check_seat(seat)
    if made := game.views.get(key := (seat, language, plugins)):
        return cast(View, made)
    language = language_for(game.variant, plugins, language)
    onlooker = Onlooker.at(game.table.layout, seat)
    wording = _NO_WORDING
    if game.turn is not None:
        try:
            if seat in game.waiting or _SPEAK_TO_ALL & game.rules(plugins).hooks.by_name.keys():
                names = labels(game.names, language)
                wording = Wording.of(game.match(plugins), seat, language, names)
        except Refusal as refusal:
            wording = Wording(failure=refusal)
    secret = game.blind & onlooker.eyes
    named = () if secret else (game.last_move or "").split()
    last = entry(game, Onlooker(onlooker.layout, onlooker.eyes, named=named), language)
    made = assemble(game, seat, onlooker, last, language, wording)
    if not made.notice:
        game.views[key] = made
    return made


def assemble(
    game: Game,
    seat: int | None,
    onlooker: Onlooker,
    last: Entry,
    language: Language,
    wording: Wording,
    earlier: Onlooker | None = None,
) -> View:
    """`earlier` is who looks at any part of the last event before the latest deal."""
    start, table, over, waiting = game.start, game.table, game.over, game.waiting
    names, everyone = labels(game.names, language), table.layout.everyone
    rounds, lives = start.options.get("rounds"), game.lives
    zones = zone_views(table, onlooker, language)
    results = tuple([result_view(game, showdown, language) for showdown in game.showdowns])
    lying = table.knowledge.zones
    audiences = {card[1] for zone in zones if any(zone.cards) for card in lying[zone.zone]}
    closer = None if over else table.closer
    status = [wording.status] if wording.status else []
    if closer is not None:
        status.insert(0, language(say("Last turns, called by {seat}.", seat=closer), names))
    return View(
        game=game.id,
        variant=start.variant,
        seat=seat,
        version=game.version,
        round=game.round,
        turn=game.turn,
        waiting=waiting,
        over=over,
        moves=wording.moves,
        zones=zones,
        results=results,
        totals=table.totals,
        sides=side_views(table.layout, table.totals),
        counters=counter_views(table, start.counters, language),
        winners=game.winners,
        receipt=shuffle.receipt(start.seed, game.id, game.version, game.hash),
        commitment=start.commitment,
        seed=start.seed if over else None,
        title=language(start.title),
        options=start.options,
        goal=start.goal,
        rounds=rounds if isinstance(rounds, int) else None,
        lives=lives,
        players=tuple([_player(game, seat, label) for seat, label in enumerate(names)]),
        colours={face.face: face.colour for face in start.faces or () if face.colour},
        closer=closer,
        resigned=game.last.seat if isinstance(game.last, Resigned) else None,
        prompt=wording.prompt
        or language(_prompt(game, bool(wording.moves) and seat in waiting), names),
        status=" ".join(status),
        offers=wording.offers,
        private=not over and any(map(onlooker.sees, audiences - {everyone})),
        last=last,
        steps=tuple(steps(game, last, zones, results, earlier or onlooker, language)),
        fork=start.fork,
        layout=tuple(map(_places, start.layout)) if start.layout else None,
        as_one=table.layout.as_one or None,
        last_trick=last_trick(table, onlooker),
        held_open=(table.held_open and not over) or None,
        notice=wording.failure.message if wording.failure else None,
    )


def _places(row: str) -> tuple[str | None, ...]:
    return tuple(None if name == "." else name for name in row.split())


def _player(game: Game, seat: int, label: str) -> PlayerView:
    name, table, teams = game.names[seat], game.table, game.start.teams
    left = lives_left(game.lives, table.totals[seat])
    out = left == 0 or seat not in table.seats
    return PlayerView(
        name, label, Player(name).bot is not None, out, left, teams[seat] if teams else None
    )


def _prompt(game: Game, to_move: bool) -> Phrase:
    if game.over:
        return verdict(game.winners, game.start.teams)
    if game.turn is None:
        return say("Waiting for a player to join.")
    if len(game.waiting) > 1 and not to_move:
        return say("Waiting for {seats}.", seats=game.waiting)
    return say("Your move.") if to_move else say("{seat} is to move.", seat=game.turn)
