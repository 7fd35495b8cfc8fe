"""A game as people may go over it again. It needs no plugin and no store."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from cardgolf.engine.language import ENGLISH, Language
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.state.folding import fold, history
from cardgolf.engine.state.game import Game
from cardgolf.engine.views.log import entry
from cardgolf.engine.views.offers import Wording
from cardgolf.engine.views.projector import assemble
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.view import View
from cardgolf.eventstore import Stored


def replay(
    events: Sequence[Stored],
    seat: int | None = None,
    face_up: bool = False,
    language: Language = ENGLISH,
) -> Iterator[View]:
    """The view at each version, as `seat` saw it or, once the game is over, all `face_up`.

    People must do their own remembering, so a running round shows only what can be seen now.
    """
    now = fold(events)
    if now is None:
        return
    now.check_seat(seat)
    if face_up and not now.over:
        raise Refusal("forbidden", "All the cards can be shown only once the game is over.")
    layout = now.table.layout
    then = Onlooker(layout, 0) if face_up else Onlooker.at(layout, seat, recall=True)
    running = evolve(then, only=_in_sight(now, then))
    for game in history(events):
        onlooker = running if game.round == now.round and not now.over else then
        last = entry(game, onlooker, language, earlier=then)
        looking = then if game.version == now.version else onlooker
        yield assemble(game, seat, looking, last, language, Wording(), earlier=then)


def _in_sight(game: Game, onlooker: Onlooker) -> set[str]:
    """The faces on show. Where some card is being remembered, a face with a twin out of sight is
    left out, whether or not it is that one: either answer would jog the memory."""
    cards = [card for zone in game.table.knowledge.zones.values() for card in zone]
    shown = {face for face, sees, _, _ in cards if onlooker.sees(sees)}
    if not any(onlooker.sees(knows) > onlooker.sees(sees) for _, sees, knows, _ in cards):
        return shown
    return shown - {face for face, sees, _, _ in cards if not onlooker.sees(sees)}
