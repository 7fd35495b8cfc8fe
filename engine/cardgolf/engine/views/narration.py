"""An event in words. The words come from the record, so no plugin is needed."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_uppercase

from cardgolf.engine.events import Resigned, Seated, Started
from cardgolf.engine.language import Language, Phrase, say
from cardgolf.engine.players import Player
from cardgolf.engine.state.game import GameState
from cardgolf.engine.table.cards import suit
from cardgolf.engine.table.effects import (
    Dealt,
    Effect,
    Ended,
    Exchanged,
    Faces,
    Moved,
    Scored,
    Shown,
    Shuffled,
)
from cardgolf.engine.table.zones import DISCARD, STOCK, Layout

# The card table's common verbs. Those that move cards are told by what the cards did.
_TOLD_BY_CARDS = ("draw", "take", "swap", "discard", "flip", "look", "exchange")
_PLAIN_MOVES = {
    "knock": say("{seat} knocks."),
    "pass": say("{seat} passes."),
    "ready": say("{seat} is ready."),
    "skip": say("{seat} skips it."),
    "keep": say("{seat} keeps the hand."),
}
# Cyrillic and Greek letters that are drawn as Latin ones are, and Latin ones that are drawn alike.
_LOOKALIKES = str.maketrans(
    "АВЕІКМНОРСТХаеіорсухΑΒΕΖΗΙΚΜΝΟΡΤΥΧοI", "ABElKMHOPCTXaeiopcyxABEZHlKMNOPTYXol"
)


def labels(names: Sequence[str | None], language: Language) -> tuple[str, ...]:
    """What people see for each seat: no two alike. A number would read as a score or a seat."""
    return _labels(tuple(names), language)


@lru_cache(maxsize=2048)
def _labels(names: tuple[str | None, ...], language: Language) -> tuple[str, ...]:
    plain = [
        language(say("{name} bot", name=say(bot.capitalize())))
        if (bot := Player(name).bot) is not None
        else name or language("Open seat")
        for name in names
    ]
    looks = [_look(label) for label in plain]
    taken = set(looks)
    for seat, label in enumerate(plain):
        if looks.count(looks[seat]) > 1:
            lettered = (f"{label} {letter}" for letter in ascii_uppercase)
            plain[seat] = next(text for text in lettered if _look(text) not in taken)
            taken.add(_look(plain[seat]))
    return tuple(plain)


def _look(label: str) -> str:
    """Equal for labels that the eye cannot tell apart."""
    seen = (c for c in unicodedata.normalize("NFKD", label) if unicodedata.category(c) != "Cf")
    return " ".join("".join(seen).translate(_LOOKALIKES).split())


def verdict(winners: Sequence[int], teams: Sequence[int] | None) -> Phrase:
    if len(winners) == 1:
        return say("{seat} wins the game.", seat=winners[0])
    if teams and len({teams[seat] for seat in winners}) == 1:
        return say("The team of {seats} wins the game.", seats=winners)
    return say("The win is shared: {seats}.", seats=winners)


def cards_in(effects: Iterable[Effect]) -> Iterator[str | None]:
    for effect in effects:
        if isinstance(effect, Exchanged):
            yield from effect.there.cards + effect.back.cards
        elif isinstance(effect, Moved | Shown):
            yield from effect.cards


def narrate(
    game: GameState, move: str | None, effects: Sequence[Effect], told: Sequence[Phrase]
) -> Iterator[Phrase]:
    """The game's last event, from as much of its move and its effects as the reader may have.

    What the variant `told` of the move takes the place of the engine's words for it.
    """
    event, layout = game.last, game.table.layout
    if isinstance(event, Started):
        yield say("A game of {title} begins.", title=say(event.title))
    elif isinstance(event, Seated):
        yield say("{seat} takes a seat.", seat=event.seat)
    elif isinstance(event, Resigned):
        yield say("{seat} resigns.", seat=event.seat)
    elif told:
        yield from told
    elif move is not None:
        own = list(takewhile(lambda effect: not isinstance(effect, Scored), effects))
        yield from _tell_move(layout, event.seat, move, own)
    for effect in effects:
        if isinstance(effect, Scored):
            yield say("Round {round} is over.", round=effect.round)
        elif isinstance(effect, Dealt):
            yield say("Round {round} is dealt.", round=effect.round)
        elif isinstance(effect, Ended):
            yield verdict(effect.winners, game.start.teams)


def _tell_move(layout: Layout, seat: int, move: str, effects: list[Effect]) -> Iterator[Phrase]:
    verb, *rest = move.split() or [""]
    if verb not in _TOLD_BY_CARDS:
        if move in _PLAIN_MOVES:
            yield Phrase(_PLAIN_MOVES[move].text, {"seat": seat})
        else:
            yield say("{seat}: {move}.", seat=seat, move=_quoted(move))
        said = {None if word == "?" else word for word in rest}
        effects = [e for e in effects if not set(cards_in([e])) <= said or type(e) is Shuffled]
    told = []
    match effects:
        case [Moved(target="discard") as out, Moved(target_slot=int(slot)) as new, *others] if (
            new.target,
            slot,
        ) == (out.source, out.source_slot) and layout.owners[new.target] == seat:
            cards = {"what": named(new.cards), "given": named(out.cards)}
            told = [
                say(
                    "{seat} puts {what} in slot {slot} and discards {given}.",
                    seat=seat,
                    slot=slot,
                    **cards,
                )
            ]
            effects = others
    told += [
        phrase for effect in _merged(effects) if (phrase := _tell_effect(layout, seat, effect))
    ]
    if verb in _TOLD_BY_CARDS and not told:
        told = [say("{seat}: {move}.", seat=seat, move=_quoted(move))]
    yield from told


def _merged(effects: Iterable[Effect]) -> list[Effect]:
    """Cards that go the same way one after another are told together."""
    merged: list[Effect] = []
    for effect in effects:
        match merged[-1:], effect:
            case [Moved() as last], Moved() if (last.source, last.target) == (
                effect.source,
                effect.target,
            ):
                merged[-1] = Moved(last.source, last.target, last.cards + effect.cards, ())
            case _:
                merged.append(effect)
    return merged


def _tell_effect(layout: Layout, seat: int, effect: Effect) -> Phrase | None:
    def place(zone: str, slot: int | None) -> Phrase:
        owner, kind, name = layout.owners[zone], layout.zones[zone].kind, layout.zones[zone].label
        if kind == "grid" and slot and owner == seat:
            return say("slot {slot}", slot=slot)
        if kind == "grid" and slot and owner is not None:
            return say("{seat}'s slot {slot}", seat=owner, slot=slot)
        if owner is None or owner == seat:
            return say(name)
        return say("{seat}'s {zone}", seat=owner, zone=say(name))

    def mine(zone: str) -> bool:
        return layout.owners[zone] == seat

    def held(zone: str) -> bool:
        return mine(zone) and layout.zones[zone].kind in ("hand", "row")

    match effect:
        case Shuffled():
            return say("Shuffled: {place}.", place=place(effect.zone, None))
        case Shown():
            where = place(effect.zone, effect.slots[0] if len(effect.slots) == 1 else None)
            what = named(effect.cards)
            if len(effect.seen_by) == layout.players:
                return say("{seat} turns up {what} ({place}).", seat=seat, what=what, place=where)
            if effect.seen_by == (seat,):
                return say("{seat} looks at {what} ({place}).", seat=seat, what=what, place=where)
            return say(
                "{seats} may see {what} ({place}).", seats=effect.seen_by, what=what, place=where
            )
        case Exchanged(there, back):
            here = place(there.source, there.source_slot)
            given, taken = named(there.cards), named(back.cards)
            if there.target == DISCARD and mine(there.source) and (slot := there.source_slot):
                top = say("the discard") if None in back.cards else taken
                return say(
                    "{seat} takes {taken} into slot {slot} and discards {given}.",
                    seat=seat,
                    taken=top,
                    slot=slot,
                    given=given,
                )
            other = place(back.source, back.source_slot)
            return say(
                "{seat} exchanges {given} ({place}) for {taken} ({other}).",
                seat=seat,
                given=given,
                place=here,
                taken=taken,
                other=other,
            )
        case Moved(source, target):
            what = named(effect.cards)
            origin, goal = place(source, effect.source_slot), place(target, effect.target_slot)
            if (source, target) == (DISCARD, STOCK):
                return None  # the shuffle that follows tells it
            if source == STOCK and held(target):
                return say("{seat} draws {what}.", seat=seat, what=what)
            if source == DISCARD and held(target):
                top = say("the discard") if effect.cards == (None,) else what
                return say("{seat} takes {what}.", seat=seat, what=top)
            if target == DISCARD and held(source):
                return say("{seat} discards {what}.", seat=seat, what=what)
            if target == DISCARD and mine(source):
                return say("{seat} discards {what} ({place}).", seat=seat, what=what, place=origin)
            return say("Moved: {what} ({origin} to {goal}).", origin=origin, goal=goal, what=what)
    return None


def _quoted(move: str) -> Phrase:
    """A move in its own words, with its cards as the reader writes them."""
    cards = {f"card{n}": word for n, word in enumerate(move.split()) if suit(word)}
    if not cards:
        return say(move)
    escaped = enumerate(move.replace("{", "{{").replace("}", "}}").split())
    return say(" ".join(f"{{card{n}}}" if suit(word) else word for n, word in escaped), **cards)


def named(cards: Faces) -> Phrase:
    if None in cards:
        return say("a card") if len(cards) == 1 else say("{count} cards", count=len(cards))
    return say("{cards}", cards=cards)
