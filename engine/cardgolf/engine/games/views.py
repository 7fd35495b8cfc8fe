"""A view: all that a frontend needs to draw a game that it has never heard of, for one seat."""

from collections.abc import Sequence
from math import ceil
from typing import Literal

from attrs import evolve, frozen

from cardgolf.engine import shuffle
from cardgolf.engine.effects import Faces, Note, Part, Scored
from cardgolf.engine.games.commentary import Entry, entry, labels, verdict
from cardgolf.engine.games.events import Origin, Resigned, decode_effect
from cardgolf.engine.games.offers import usual_offer
from cardgolf.engine.games.secrecy import Onlooker
from cardgolf.engine.games.state import BOT, Game, Showdown
from cardgolf.engine.match import Match
from cardgolf.engine.options import whole
from cardgolf.engine.plugins import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.table import Table
from cardgolf.engine.words import Language, Phrase, say
from cardgolf.engine.zones import Kind


@frozen
class ZoneView:
    name: str
    seat: int | None
    cards: Faces
    """None for each card that this seat cannot see now. A pile's top card is its last."""
    zone: str
    """What taps and effects call it, such as `grid/0`."""
    kind: Kind
    columns: int
    """Of a grid; otherwise 0."""
    label: str


@frozen
class TapView:
    zone: str
    slot: int | None
    """Which of the zone's `cards`, from 1; None for the zone as a whole."""


@frozen
class OfferView:
    """Tap `taps` in order to make `move`. With none it is a button; so are equal `taps`, then."""

    move: str
    label: str
    taps: tuple[TapView, ...]


@frozen
class PlayerView:
    name: str | None
    label: str
    """What to call this player on a screen."""
    bot: bool
    out: bool
    lives: float | None
    """Those left, in a game with lives."""


@frozen
class ResultView:
    """A finished round. All but `round`, `closer` and `zones` are by seat."""

    round: int
    cards: tuple[tuple[str, ...], ...]
    scores: tuple[float, ...]
    played: tuple[bool, ...]
    parts: tuple[tuple[Part, ...], ...]
    reasons: tuple[str, ...]
    closer: int | None
    zones: tuple[ZoneView, ...]
    """The closing table."""


@frozen(kw_only=True)
class View:
    game: str
    variant: str
    seat: int | None
    version: int
    round: int
    turn: int | None
    over: bool
    moves: tuple[str, ...]
    zones: tuple[ZoneView, ...]
    results: tuple[ResultView, ...]
    totals: tuple[float, ...]
    winners: tuple[int, ...]
    receipt: str
    commitment: str
    seed: str | None = None
    """Only once the game is over."""
    title: str
    options: dict[str, Note]
    goal: Literal["low", "high"]
    rounds: int | None
    lives: int | None
    players: tuple[PlayerView, ...]
    closer: int | None
    """The seat that knocked, or otherwise began the last turns."""
    resigned: int | None
    prompt: str
    """What to do next, whom to wait for, or who won."""
    status: str
    """Anything public that the cards do not show."""
    offers: tuple[OfferView, ...]
    private: bool
    """Whether this view shows a card that another player may not see."""
    last: Entry
    """The event that led here, to tell and to animate. It names only cards as they came to lie."""
    fork: Origin | None
    notice: str | None = None
    """Why the moves or their words are missing, when the plugin is gone or has failed."""

    def needs_curtain(self, before: "View | None") -> bool:
        """Whether a shared screen that last showed `before` must wait for this seat's player."""
        people = sum(not player.bot and not player.out for player in self.players)
        return self.private and people > 1 and (before is None or before.seat != self.seat)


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


@frozen
class Wording:
    """The part of a view that needs the plugin."""

    moves: tuple[str, ...] = ()
    offers: tuple[OfferView, ...] = ()
    prompt: str = ""
    status: str = ""
    failure: Refusal | None = None

    @classmethod
    def of(
        cls, match: Match, seat: int | None, language: Language, names: Sequence[str]
    ) -> "Wording":
        rules, table = match.rules, match.table
        moves = tuple(match.moves) if seat == table.turn else ()
        try:
            return cls(
                moves,
                tuple(_offer(match, move, language, names) for move in moves),
                language((moves and rules._ask("prompt", table)) or "", names),
                language(rules._ask("status", table) or "", names),
            )
        except Exception as error:  # the game can still be played, with buttons
            failure = error if isinstance(error, Refusal) else rules._blame(error)
            return cls(moves, tuple(OfferView(move, move, ()) for move in moves), failure=failure)


def _offer(match: Match, move: str, language: Language, names: Sequence[str]) -> OfferView:
    table = match.table
    offer = match.rules._ask("offer", table, move) or usual_offer(table, move)
    taps = []
    for tap in offer.taps:
        faces = table._cards.faces(tap.zone, 1 << table.turn)
        slot = faces.index(tap.card) + 1 if isinstance(tap.card, str) else tap.card
        if slot is not None and not 0 < slot <= len(faces):
            raise ValueError(f"`offer` taps slot {slot} of {tap.zone}, which has no such card")
        taps.append(
            TapView(tap.zone, None if table._layout.zones[tap.zone].kind == "pile" else slot)
        )
    return OfferView(move, language(offer.label, names), tuple(taps))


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
