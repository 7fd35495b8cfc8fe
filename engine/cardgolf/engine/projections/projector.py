"""Making a view from a game."""

from math import ceil

from attrs import evolve

from cardgolf.engine.events import Resigned, decode_effect
from cardgolf.engine.language import Language, Phrase, say
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.projections.game import BOT, Game, Showdown
from cardgolf.engine.projections.log import Entry, entry
from cardgolf.engine.projections.narration import labels, verdict
from cardgolf.engine.projections.offers import Wording
from cardgolf.engine.projections.redaction import Onlooker
from cardgolf.engine.projections.views import PlayerView, ResultView, View, ZoneView
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.options import whole
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.effects import Part, Scored
from cardgolf.engine.table.table import Table


def language_for(variant: str, plugins: Plugins, language: Language) -> Language:
    found = plugins.variants.get(variant)
    return language.including(found.catalogues) if found else language


def view(game: Game, seat: int | None, plugins: Plugins, language: Language) -> View:
    game._check_seat(seat)
    language = language_for(game.variant, plugins, language)
    onlooker = Onlooker.at(game._table._layout, seat)
    words = Wording()
    if game.turn is not None:
        try:
            words = Wording.of(game.match(plugins), seat, language, labels(game.names, language))
        except Refusal as refusal:
            words = Wording(failure=refusal)
    last = entry(game, evolve(onlooker, named=(game.last_move or "").split()), language)
    return assemble(game, seat, onlooker, last, language, words)


def assemble(
    game: Game,
    seat: int | None,
    onlooker: Onlooker,
    last: Entry,
    language: Language,
    words: Wording,
) -> View:
    start, table = game._start, game._table
    names, everyone = labels(game.names, language), table._layout.everyone
    rounds, lives = (start.options.get(key) for key in ("rounds", "lives"))
    lives = lives if isinstance(lives, int) else None
    closer = None if game.over else table.closer
    status = [words.status] if words.status else []
    if closer is not None:
        status.insert(0, language(say("Last turns, called by {seat}.", seat=closer), names))
    return View(
        game=game.id,
        variant=start.variant,
        seat=seat,
        version=game.version,
        round=game.round,
        turn=game.turn,
        over=game.over,
        moves=words.moves,
        zones=_zones(table, onlooker, language),
        results=tuple(_result(showdown, lives, language) for showdown in game._showdowns),
        totals=table.totals,
        winners=game.winners,
        receipt=shuffle.receipt(start.seed, game.id, game.version, game._hash),
        commitment=start.commitment,
        seed=start.seed if game.over else None,
        title=language(start.title),
        options=start.options,
        goal=start.goal,
        rounds=rounds if isinstance(rounds, int) else None,
        lives=lives,
        players=tuple(
            PlayerView(
                name,
                label,
                bot=bool(name and name.startswith(BOT)),
                out=lives is not None and total >= lives,
                lives=None if lives is None else max(lives - total, 0),
            )
            for name, label, total in zip(game.names, names, table.totals, strict=True)
        ),
        closer=closer,
        resigned=game._last.seat if isinstance(game._last, Resigned) else None,
        prompt=words.prompt or language(_prompt(game, bool(words.moves)), names),
        status=" ".join(status),
        offers=words.offers,
        private=not game.over
        and any(
            card[1] != everyone and onlooker.sees(card[1])
            for cards in table._cards.zones.values()
            for card in cards
        ),
        last=last,
        fork=start.fork,
        notice=words.failure.message if words.failure else None,
    )


def _prompt(game: Game, to_move: bool) -> Phrase:
    if game.over:
        return verdict(game.winners)
    if game.turn is None:
        return say("Waiting for a player to join.")
    return say("Your move.") if to_move else say("{seat} is to move.", seat=game.turn)


def _zones(table: Table, onlooker: Onlooker, language: Language) -> tuple[ZoneView, ...]:
    layout = table._layout
    return tuple(
        ZoneView(
            laid.name,
            layout.owners[zone],
            onlooker.sifted(tuple(table._cards.faces(zone, onlooker.eyes))),
            zone,
            laid.kind,
            max(ceil(table.count(zone) / laid.rows), 1) if laid.rows else laid.columns,
            language(laid.label),
        )
        for zone, laid in layout.zones.items()
    )


def _result(showdown: Showdown, lives: int | None, language: Language) -> ResultView:
    key = (language.code, language.symbols, id(language.catalogue))
    if key not in showdown.views:
        scored: Scored = decode_effect(showdown.scored)
        table = showdown.table
        seats = range(table.players)
        showdown.views[key] = ResultView(
            round=scored.round,
            cards=scored.cards,
            scores=scored.scores,
            played=tuple(seat in table.seats for seat in seats),
            parts=tuple(
                tuple(Part(part.slots, part.points, language(part.label)) for part in hand)
                for hand in scored.parts
            ),
            reasons=tuple(
                _reason(scored, seat, lives, language)
                if seat in table.seats
                else language(say("Out."))
                for seat in seats
            ),
            closer=table.closer,
            zones=_zones(table, Onlooker.at(table._layout, None), language),
        )
    result: ResultView = showdown.views[key]
    return result


def _reason(scored: Scored, seat: int, lives: int | None, language: Language) -> str:
    """How a score came about, such as `9S 9H (pair) = 0, KD = 0, JK = -2. Total -2.`"""
    cards, parts, score = scored.cards[seat], scored.parts[seat], scored.scores[seat]
    value = whole(sum(part.points for part in parts))
    counted = ", ".join(
        language(say("{cards}", cards=[cards[slot - 1] for slot in part.slots]))
        + (f" ({language(part.label)})" if part.label else "")
        + f" = {part.points}"
        for part in parts
    )
    if lives is not None:
        lost = say("Loses a life.|Loses {count} lives.", count=score) if score else say("Safe.")
    elif parts and score > value:
        lost = say("Total {score}, with {added} added.", score=score, added=whole(score - value))
    else:
        lost = say("Total {score}.", score=score)
    return f"{counted}. {language(lost)}" if parts else language(lost)
