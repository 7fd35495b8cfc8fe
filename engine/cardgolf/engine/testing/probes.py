"""The questions that the contract asks of one position, and of one move."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from cardgolf.engine.language import ENGLISH, Phrase
from cardgolf.engine.match import Match
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.cards import typed_words
from cardgolf.engine.table.effects import (
    Effect,
    Faces,
    before_the_showdown,
    halved,
)
from cardgolf.engine.table.shuffle import Shuffler
from cardgolf.engine.table.table import FaceUp, Revealing, Table
from cardgolf.engine.table.zones import MAX_SEATS
from cardgolf.engine.views.narration import cards_in
from cardgolf.engine.views.offers import Wording
from cardgolf.engine.views.redaction import Onlooker

MAX_MOVES = 100_000
_TWINS = 2  # other tables tried for each leak
_MOVES_TRIED = 30  # in one position
_TELLTALES = {
    "noted": "the notes and counters, {notes},",
    "awarded": "an award's reason or cards",
    "turned": "whose turn it is",
    "told": "the showdown's words",
}


class Breach(BaseException):
    """What is wrong, in plain words. Not an `Exception`, so that no handler blames it on a hook."""


def state(table: Table) -> dict[str, Any]:
    public = ("round", "first", "seats", "turn", "turns", "closer", "notes", "totals", "history")
    twin = table.copy()
    cards = {
        zone: sorted(held) if zone in twin.layout.hands else held
        for zone, held in twin.knowledge.zones.items()
    }
    return {name: getattr(twin, name) for name in public} | {
        "wait": (twin.several, twin.until, twin.held),
        "trick": (twin.played_by, twin.last_trick),
        "cards": cards,
        "round's end": (twin.round_over, twin.winners),
    }


def differences(one: dict[str, Any], other: dict[str, Any]) -> str:
    return " and ".join(name for name in one if one[name] != other[name])


def read_only(name: str, hook: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(table: Table, *more: object) -> Any:
        if type(table) is not Table:  # a trial's, which changes as it is looked at
            return hook(table, *more)
        before = state(table)
        answer = hook(table, *more)
        if changed := differences(before, state(table)):
            raise Breach(f"`{name}` must only look, but it changed the table's {changed}")
        return answer

    return guarded


def play_out(match: Match, rules: Rules, rng: Random, moves: list[str], one_round: bool) -> Match:
    """Play at random to the end by `rules`, adding each move to `moves` before it is made."""
    if not match.moves:
        return match
    match = Match.at(rules, match.table, match.table.shuffler, one_round)
    while match.moves:
        if len(moves) == MAX_MOVES:
            raise Breach(f"the game does not end: it is still going after {MAX_MOVES} random moves")
        seat, move = any_move(match, rng)
        moves.append(move)
        match.play(move, seat)
    return match


def any_move(match: Match, rng: Random) -> tuple[int, str]:
    """A random seat and move. Mostly a seat that is waited for, so that the game gets on."""
    seat = match.table.turn
    if match.rules.hooks.several_movers:
        chosen = rng.choice(match.table.seats if rng.random() < 0.2 else match.waiting)
        seat = chosen if match.moves_of(chosen) else seat
    return seat, rng.choice(list(match.moves_of(seat)))


def probe_order(match: Match, seat: int, move: str, rng: Random) -> None:
    """Of two seats that move at once, it must not matter whose move comes first."""
    others = [other for other in match.table.several if other != seat]
    if not others or seat not in match.table.several or match.table.held_open:
        return
    other = rng.choice(others)
    both, ends = [(move, seat), (rng.choice(list(match.moves_of(other))), other)], []
    for order in both, both[::-1]:
        twin = match.copy()
        twin.play(*order[0])
        if order[1][0] not in twin.moves_of(order[1][1]):
            raise Breach(
                f"the order of simultaneous moves matters: {order[0][0]!r} stops {order[1][0]!r}"
            )
        twin.play(*order[1])
        end = state(twin.table)
        cards = {zone: sorted(held) for zone, held in end["cards"].items()}
        ends.append(end | {"history": None, "cards": cards, "trick": None})
    if unlike := differences(*ends):
        raise Breach(
            f"the order of simultaneous moves matters: {both[0][0]!r} and {both[1][0]!r} leave"
            f" other {unlike} when they come the other way round"
        )


def probe_cards(match: Match) -> None:
    table = match.table
    lying = Counter(
        card[0] for cards in table.knowledge.zones.values() for card in cards if card[0]
    )
    if lying != (pack := Counter(match.rules.pack)):
        odd = " ".join((lying - pack) + (pack - lying))
        raise Breach(f"cards are not conserved: {odd} made or lost")


def _twin(match: Match, seat: int, rng: Random) -> Match:
    """Any table that looks the same to `seat`, whether or not play could have led to it."""
    return match.resample(rng, [seat, MAX_SEATS])


def probe_appraisal(match: Match) -> None:
    values = match.sight(match.table.turn).appraisal()
    if values is not None and set(values) != set(match.moves):
        raise Breach("`appraise` must give a value for each legal move, or None")


def probe_position(match: Match, unguarded: Rules, rng: Random) -> None:
    _probe_moves(match, rng)
    sight = match.sight(match.table.turn)
    if (quick := match.rules.hooks.ask("rule_of_thumb", sight, rng)) not in (None, *match.moves):
        raise Breach(f"`rule_of_thumb` gave {quick!r}, which is not one of the legal moves")
    for seat in sorted({match.table.turn, rng.choice(match.table.seats)}):
        tried = _wrong_moves(match, seat, rng)
        told = _told(match, seat, tried)
        for attempt in range(_TWINS):
            try:
                leaking = differences(told, _told(_twin(match, seat, rng), seat, tried))
                if not attempt:
                    play_out(match.sight(seat).resample(rng), unguarded, rng, [], one_round=True)
            except Refusal as refusal:
                play_out(match.copy(), unguarded, rng, [], one_round=True)  # it may fail as it is
                raise Breach(
                    f"a table with the cards that seat {seat} does not know dealt afresh cannot be"
                    f" played out, so no bot could search it. {refusal}"
                ) from refusal
            if leaking:
                raise Breach(
                    f"a secret leaks: seat {seat}'s {leaking} would differ with unseen cards"
                )


def _probe_moves(match: Match, rng: Random) -> None:
    possible = match.rules.possible_moves()
    match.table.mover = match.table.turn
    if list(match.rules.hooks.ask("moves", match.table)) != list(match.moves):
        raise Breach("it is not deterministic: `moves` gives another list for the same table")
    listed = [(seat, move) for seat in match.table.seats for move in match.moves_of(seat)]
    for seat, move in listed if len(listed) <= _MOVES_TRIED else rng.sample(listed, _MOVES_TRIED):
        if not isinstance(move, str) or not move.isprintable() or not typed_words(move):
            raise Breach(
                f"the move {move!r} cannot be printed and parsed: it is not a line of text"
            )
        if (parsed := match.legal(f" {move.swapcase()} ", seat)) != move:
            raise Breach(f"the move {move!r}, printed and parsed, comes back as {parsed!r}")
        if possible is not None and move not in possible:
            raise Breach(f"the move {move!r} is legal, but `possible_moves` does not list it")
        try:
            match.copy().play(move, seat)
        except Refusal as refusal:
            raise Breach(f"the listed move {move!r} does not work. {refusal}") from refusal


def _wrong_moves(match: Match, seat: int, rng: Random) -> list[str]:
    """Some moves that a person might try, to hear what the variant says against them."""
    if "why_not" not in match.rules.hooks.by_name or not (legal := match.moves_of(seat)):
        return []
    verb = rng.choice(list(legal)).split()[0]
    guesses = match.rules.possible_moves() or [f"{verb} {face}" for face in match.rules.pack]
    return [move for move in rng.sample(list(guesses), min(len(guesses), 20)) if move not in legal]


def _refusal(match: Match, move: str, seat: int) -> str:
    try:
        return match.legal(move, seat)
    except Refusal as refusal:
        return refusal.message


def _told(match: Match, seat: int, tried: Sequence[str]) -> dict[str, Any]:
    names = [str(seat) for seat in range(match.table.players)]
    said = Wording.of(match, seat, ENGLISH, names)
    if said.failure:
        raise said.failure
    return {
        "moves": said.moves,
        "prompt": said.prompt,
        "status": said.status,
        "offers": said.offers,
        "refusals": [_refusal(match, move, seat) for move in tried],
    }


class _Tried(NamedTuple):
    """A move made on a copy of a match."""

    effects: Sequence[Effect]
    told: list[Phrase]
    text: str
    """The move as one onlooker reads it."""


def _try(match: Match, mover: int, move: str, onlooker: int) -> _Tried:
    twin, told = match.copy(), list[Phrase]()
    effects = twin.effects_of(move, mover, told)
    history = twin.sight(onlooker).history if twin.table.round == match.table.round else []
    if history and history[-1][1] != move:  # a secret move, whose sentences show no card either
        return _Tried(effects, [*map(_without_cards, told)], history[-1][1])
    return _Tried(effects, told, move)


def _without_cards(phrase: Phrase) -> Phrase:
    kept = {key: value for key, value in phrase.values.items() if not key.startswith("card")}
    return phrase if isinstance(phrase, FaceUp) else Phrase(phrase.text, kept)


def probe_move(match: Match, mover: int, move: str, rng: Random) -> None:
    """Play `move` beside tables that a seat cannot tell from this one, and compare."""
    if any(_try(match, mover, move, 0) != _try(match, mover, move, 0) for _ in range(_TWINS)):
        raise Breach(f"it is not deterministic: {move!r} does something else on the same table")
    for seat in match.table.seats:
        onlooker, ours = Onlooker.at(match.table.layout, seat, True), _try(match, mover, move, seat)
        _probe_secret_move(match, mover, move, ours, onlooker, rng)
        # Whatever the move shows must stay in its place, so count it known to a seat of our own.
        marked, shown = match.copy(), _shown(ours.effects, onlooker)
        for cards in marked.table.knowledge.zones.values():
            cards[:] = [(f, s, k | (f in shown) << MAX_SEATS, p) for f, s, k, p in cards]
        twin = _twin(marked, seat, rng)
        if move in twin.moves_of(mover):
            theirs = _try(twin, mover, move, seat)
            if _revealed(ours) == _revealed(theirs):
                alike = ours.told == theirs.told
                _compare(ours.effects, theirs.effects, onlooker, f"after {move!r}", alike)


def _revealed(tried: _Tried) -> list[Phrase]:
    return [phrase for phrase in tried.told if isinstance(phrase, Revealing)]


def _probe_secret_move(
    match: Match, mover: int, move: str, ours: _Tried, onlooker: Onlooker, rng: Random
) -> None:
    """All that an onlooker learns of a card picked from a hand unseen must fit another card too."""

    def buried(done: Sequence[Effect]) -> list[Faces]:
        halves = halved(before_the_showdown(done))
        left = [e for e in halves if e["kind"] == "moved" and e["source"] in onlooker.layout.hands]
        return [e["cards"] for e in left if onlooker.redacted(e) != e]

    def noted(tried: _Tried) -> list[Effect]:
        return [effect for effect in tried.effects if effect["kind"] in ("noted", "awarded")]

    seat, cards = onlooker.eyes.bit_length() - 1, buried(ours.effects)
    unknown = set(match.sight(seat).unknown()) if cards else set()
    if len(unknown) <= 3 or not unknown.intersection(*cards):
        return
    if any(effect["kind"] == "scored" for effect in ours.effects) and move == ours.text:
        return
    leak = ""  # and none at all, if the onlooker knows that no other card could have been picked
    for twin in (_twin(match, seat, rng) for _ in range(20)):
        for other in twin.moves_of(mover):
            theirs = _try(twin, mover, other, seat)
            if buried(theirs.effects) in (cards, []):
                continue
            if other != move and theirs.text != ours.text:
                leak = leak or "text"
            elif other == move or (theirs.told, noted(theirs)) == (ours.told, noted(ours)):
                return
            elif _shown(theirs.effects, onlooker) != _shown(ours.effects, onlooker):
                return  # the move goes on to turn cards up, so its words may well differ
            else:
                leak = "narration" if theirs.told != ours.told else "notes or awards"
    if leak:
        raise Breach(
            f"a secret leaks: the card of seat {mover}'s {move!r} stays hidden from seat {seat},"
            f" but its {leak} would tell it"
        )


def probe_deal(match: Match, effects: Sequence[Effect], rng: Random) -> None:
    dealt = effects[0]
    assert dealt["kind"] == "dealt"
    for seat in dealt["seats"]:
        onlooker = Onlooker.at(match.table.layout, seat, recall=True)
        shown = _shown(effects, onlooker)
        unseen = [str(card) for card in dealt["cards"] if card not in shown]
        rng.shuffle(unseen)
        stack = [str(card) if card in shown else unseen.pop() for card in reversed(dealt["cards"])]
        twin = Match.at(
            match.rules,
            Table(onlooker.layout, match.rules.starting_total),
            Shuffler("00", stack=stack),
        )
        _compare(effects, twin.effects_of(None), onlooker, "after the deal")


def _shown(effects: Sequence[Effect], onlooker: Onlooker) -> set[str | None]:
    return set(cards_in(map(onlooker.redacted, _in_this_round(effects))))


def _in_this_round(effects: Sequence[Effect]) -> list[Effect]:
    return [*takewhile(lambda effect: effect["kind"] != "scored", effects)]


def _compare(
    one: Sequence[Effect],
    other: Sequence[Effect],
    onlooker: Onlooker,
    when: str,
    told_alike: bool = True,
) -> None:
    """Rules may move or show cards, give points or end the round because of a hidden card: that is
    in plain sight. But where a seat sees all that go alike, the rest must be the same too."""
    kinds = [{effect["kind"] for effect in effects} for effects in (one, other)]
    if any("scored" in each and "closed" not in each for each in kinds):
        return  # the usual showdown turns every hand up
    seen = [[*map(onlooker.redacted, _in_this_round(effects))] for effects in (one, other)]
    ours, theirs = ([it for it in map(_in_plain_sight, effects) if it] for effects in seen)
    if ours != theirs or (seen[0] == seen[1] and told_alike):
        return
    what = "the narration"
    for kind, name in _TELLTALES.items():
        ours, theirs = ([it for it in effects if it["kind"] == kind] for effects in seen)
        if ours != theirs:
            what = name.format(**(ours or theirs)[-1])
            break
    raise Breach(
        f"a secret leaks through public state: {when}, {what} would differ with cards that seat"
        f" {onlooker.eyes.bit_length() - 1} has not seen. Notes are public: keep a secret in a"
        " zone. If the rules give it away, also `tell` it with `reveals=True`"
    )


def _in_plain_sight(effect: Effect) -> Any:
    if effect["kind"] == "awarded":
        return effect["seats"], effect["points"]
    return None if effect["kind"] in _TELLTALES else effect
