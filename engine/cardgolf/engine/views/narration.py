"""An event in words. The words come from the record, so no plugin is needed."""

from collections.abc import Iterable, Iterator, Sequence

from cardgolf.engine.events import Resigned, Seated, Started
from cardgolf.engine.kit.words import TOLD_BY_CARDS, named, tell_swap, tell_usual, tell_verb
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.state.game import Game
from cardgolf.engine.state.sentences import phrase
from cardgolf.engine.table.cards import suit
from cardgolf.engine.table.effects import (
    Awarded,
    Effect,
    Moved,
    before_the_showdown,
    halved,
    moved,
)
from cardgolf.engine.table.zones import DISCARD, STOCK, TRICK, Layout

_NEWS = "won", "awarded", "told", "scored", "dealt", "ended"


def verdict(winners: Sequence[int], teams: Sequence[int] | None) -> Phrase:
    if not winners:
        return say("The game ends with no winner.")
    if len(winners) == 1:
        return say("{seat} wins the game.", seat=winners[0])
    if teams and len({teams[seat] for seat in winners}) == 1:
        return say("The team of {seats} wins the game.", seats=winners)
    return say("The win is shared: {seats}.", seats=winners)


def cards_in(effects: Iterable[Effect]) -> list[str | None]:
    return [
        card
        for e in halved(effects)
        if (e["kind"] == "moved" or e["kind"] == "shown")
        for card in e["cards"]
    ]


def narrate(
    game: Game, move: str | None, effects: Sequence[Effect], told: Sequence[Phrase]
) -> Iterator[Phrase]:
    """The game's last event, from as much of its move and its effects as the reader may have.

    What the variant `told` of the move takes the place of the engine's words for it. After those
    words comes a sentence for each effect that is news.
    """
    event = game.last
    if isinstance(event, Started):
        yield say("A game of {title} begins.", title=say(event.title))
    elif isinstance(event, Seated) and event.name is None:
        yield say("A seat is open again.")
    elif isinstance(event, Seated):
        yield say("{seat} takes a seat.", seat=event.seat)
    elif isinstance(event, Resigned):
        yield say("{seat} resigns.", seat=event.seat)
    elif told:
        yield from told
    elif move is not None:
        own = [effect for effect in before_the_showdown(effects) if not is_news(effect)]
        yield from _tell_move(game, event.seat, move, own)
    yield from (_tell_news(game, effect) for effect in effects if is_news(effect))


def is_news(effect: Effect) -> bool:
    """Cards that the reader sees go from one player to another are, among other things."""
    if effect["kind"] == "moved":
        giver, taker = (effect[end].partition("/")[2] for end in ("source", "target"))
        return "" != giver != taker != "" and None not in effect["cards"]
    return effect["kind"] in _NEWS and not effect.get("quiet")


def reason_of(award: Awarded) -> Phrase:
    return phrase(award["reason"]["text"], award["reason"]["values"], named)


def _tell_news(game: Game, effect: Effect) -> Phrase:
    if effect["kind"] == "moved":
        owners, what = game.table.layout.owners, named(effect["cards"])
        seats = {"seat": owners[effect["target"]], "seat2": owners[effect["source"]]}
        return say("{seat} gets {what} from {seat2}.", what=what, **seats)
    if effect["kind"] == "won":
        return say("{seat} takes the trick.", seat=effect["seat"])
    if effect["kind"] == "awarded":
        points = str(effect["points"]).replace("-", "−")
        blanks = {"reason": reason_of(effect), "points": points, "seats": effect["seats"]}
        return say("{reason}: {points} for {seats}.", **blanks)
    if effect["kind"] == "told":
        return phrase(effect["words"]["text"], effect["words"]["values"], named)
    if effect["kind"] == "scored":
        return say("Round {round} is over.", round=effect["round"])
    if effect["kind"] == "dealt":
        return say("Round {round} is dealt.", round=effect["round"])
    assert effect["kind"] == "ended"
    return verdict(effect["winners"], game.start.teams)


def _tell_move(game: Game, seat: int, move: str, effects: list[Effect]) -> Iterator[Phrase]:
    layout, (verb, *rest) = game.table.layout, move.split() or [""]
    if layout.has_trick:  # gathering a trick goes without saying
        effects = [e for e in effects if not (e["kind"] == "moved" and e["source"] == TRICK)]
    if verb not in TOLD_BY_CARDS:
        usual = tell_verb(seat, move, game.start.pack)
        yield usual or say("{seat}: {move}.", seat=seat, move=_quoted(move))
        said = {None if word == "?" else word for word in rest}
        effects = [e for e in effects if not set(cards_in([e])) <= said or e["kind"] == "shuffled"]
    told = [swap] if (swap := tell_swap(layout, seat, effects)) else []
    for effect in _merged(effects[2 * len(told) :]):
        if said_of_it := tell_usual(layout, seat, effect) or _tell_effect(layout, seat, effect):
            told.append(said_of_it)
    if verb in TOLD_BY_CARDS and not told:
        told = [say("{seat}: {move}.", seat=seat, move=_quoted(move))]
    yield from told


def _merged(effects: Iterable[Effect]) -> list[Effect]:
    """Cards that go the same way one after another are told together."""
    merged: list[Effect] = []
    for effect in effects:
        last = merged[-1] if merged else None
        if (
            last
            and last["kind"] == "moved"
            and effect["kind"] == "moved"
            and _way(last) == _way(effect)
        ):
            merged[-1] = moved(*_way(last), [*last["cards"], *effect["cards"]], 0)
        else:
            merged.append(effect)
    return merged


def _way(effect: Moved) -> tuple[str, str]:
    return effect["source"], effect["target"]


def _tell_effect(layout: Layout, seat: int, effect: Effect) -> Phrase | None:
    def place(zone: str, slot: int | None) -> Phrase:
        owner, kind, name = layout.owners[zone], layout.zones[zone].kind, layout.zones[zone].called
        if kind == "grid" and slot and owner == seat:
            return say("slot {slot}", slot=slot)
        if kind == "grid" and slot and owner is not None:
            return say("{seat}'s slot {slot}", seat=owner, slot=slot)
        if owner is None or owner == seat:
            return say(name)
        return say("{seat}'s {zone}", seat=owner, zone=say(name))

    def origin(of: Moved) -> Phrase:
        return place(of["source"], of.get("source_slot"))

    if effect["kind"] == "shuffled":
        return say("Shuffled: {place}.", place=place(effect["zone"], None))
    if effect["kind"] == "shown":
        slots, seats, what = effect["slots"], effect["seen_by"], named(effect["cards"])
        where = place(effect["zone"], slots[0] if len(slots) == 1 else None)
        if len(seats) == layout.players:
            return say("{seat} turns up {what} ({place}).", seat=seat, what=what, place=where)
        if seats == [seat]:
            return say("{seat} looks at {what} ({place}).", seat=seat, what=what, place=where)
        return say("{seats} may see {what} ({place}).", seats=seats, what=what, place=where)
    if effect["kind"] == "exchanged":
        return say(
            "{seat} exchanges {given} ({place}) for {taken} ({other}).",
            seat=seat,
            given=named(effect["there"]["cards"]),
            place=origin(effect["there"]),
            taken=named(effect["back"]["cards"]),
            other=origin(effect["back"]),
        )
    if effect["kind"] != "moved" or _way(effect) == (DISCARD, STOCK):  # its shuffle tells that
        return None
    what, goal = named(effect["cards"]), place(effect["target"], effect.get("target_slot"))
    if effect["target"] == DISCARD and layout.owners[effect["source"]] == seat:
        return say("{seat} discards {what} ({place}).", seat=seat, what=what, place=origin(effect))
    giver, taker = layout.owners[effect["source"]], layout.owners[effect["target"]]
    if giver is None and taker is not None:
        if taker != seat:
            return say("{seat} is dealt {what}.", seat=taker, what=what)
        return say("{seat} takes {what} ({place}).", seat=seat, what=what, place=origin(effect))
    if giver == seat and taker is None:
        return say("{seat} lays down {what} ({place}).", seat=seat, what=what, place=goal)
    if giver is None and layout.zones[effect["target"]].kind == "row":
        return say("Now in the {place}: {what}.", place=goal, what=what)
    return say("Moved: {what} ({origin} to {goal}).", origin=origin(effect), goal=goal, what=what)


def _quoted(move: str) -> Phrase:
    """A move in its own words, with its cards as the reader writes them."""
    cards = {f"card{n}": word for n, word in enumerate(move.split()) if suit(word)}
    if not cards:
        return say(move)
    escaped = enumerate(move.replace("{", "{{").replace("}", "}}").split())
    return say(" ".join(f"{{card{n}}}" if suit(word) else word for n, word in escaped), **cards)
