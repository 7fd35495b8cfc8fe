"""An event as a seat may know it."""

from collections.abc import Iterable
from itertools import dropwhile
from typing import cast

from attrs import evolve, frozen

from cardgolf.engine.events import Origin, Played, Seated, Sentence, Started
from cardgolf.engine.kit.words import named
from cardgolf.engine.language import ENGLISH, Language, Phrase
from cardgolf.engine.state.folding import history
from cardgolf.engine.state.game import Game
from cardgolf.engine.state.sentences import phrase
from cardgolf.engine.table.cards import without_faces
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.values import Note
from cardgolf.engine.views.labels import labels
from cardgolf.engine.views.narration import cards_in, is_news, narrate
from cardgolf.engine.views.redaction import Onlooker, Readable
from cardgolf.eventstore import Stored

_MILESTONES = "closed", "scored", "dealt", "ended"


@frozen
class Entry:
    """One event, with hidden faces removed. A field that does not apply is left out of its JSON."""

    version: int
    type: str
    effects: tuple[Effect, ...]
    told: tuple[str, ...]
    time: str | None = None
    seat: int | None = None
    move: str | None = None
    name: str | None = None
    entropy: str | None = None
    variant: str | None = None
    options: dict[str, Note] | None = None
    seats: tuple[str | None, ...] | None = None
    commitment: str | None = None
    seeded: bool | None = None
    stacked: bool | None = None
    fork: Origin | None = None

    @property
    def doings(self) -> tuple[str, ...]:
        """`told`, less its last sentences about showdowns, deals and the game's end."""
        later = dropwhile(lambda effect: effect["kind"] not in _MILESTONES, self.effects)
        return self.told[: len(self.told) - sum(map(is_news, later))]


def log(
    events: Iterable[Stored], seat: int | None, since: int = 0, language: Language = ENGLISH
) -> list[Entry]:
    """A game's events after version `since`, with all that the seat saw of each."""
    entries = []
    for game in history(events):
        game.check_seat(seat)
        if game.version > since:
            told = entry(game, Onlooker.at(game.table.layout, seat, recall=True), language)
            entries.append(evolve(told, time=game.time))
    return entries


def entry(
    game: Game, onlooker: Onlooker, language: Language, earlier: Onlooker | None = None
) -> Entry:
    """The game's last event. `earlier` is who looks at any part of it before the latest deal."""
    event = game.last
    deals = [n for n, effect in enumerate(event.effects) if effect["kind"] == "dealt"]
    split = deals[-1] if deals and earlier else 0
    before, since = event.effects[:split], event.effects[split:]
    effects = (*map((earlier or onlooker).redacted, before), *map(onlooker.redacted, since))
    move: str | None = None
    own: list[Phrase] = []
    if isinstance(event, Played):
        secret = bool(game.blind & onlooker.eyes)
        move = without_faces(event.move, game.start.pack) if secret else event.move
        move = move if deals else _filtered_move(move, event, onlooker)
        reader = earlier if earlier and deals else onlooker
        own = [_as_read(sentence, reader, secret) for sentence in event.told or ()]
    names = labels(game.names, language)
    told = tuple([language(phrase, names) for phrase in narrate(game, move, effects, own)])
    readable = cast(tuple[Effect, ...], tuple(map(Readable, effects)))
    made = Entry(game.version, event.TYPE, readable, told, seat=game.last_seat, move=move)
    match event:
        case Started():
            return evolve(
                made,
                variant=event.variant,
                options=event.options,
                seats=event.seats,
                commitment=event.commitment,
                seeded=event.seeded,
                stacked=bool(event.stack),
                fork=event.fork,
            )
        case Seated():
            return evolve(made, name=event.name, entropy=event.entropy)
    return made


def _as_read(sentence: Sentence, reader: Onlooker, secret: bool) -> Phrase:
    seen = bool(sentence.face_up) or not secret
    return phrase(sentence.text, sentence.values, lambda c: named(reader.filtered((*c,), seen)))


def _filtered_move(move: str, event: Played, onlooker: Onlooker) -> str:
    """A move may name a card that has since gone out of sight."""
    if onlooker.only is None:
        return move
    gone = {card for card in cards_in(event.effects) if card not in onlooker.only}
    return " ".join("?" if word in gone else word for word in move.split())
