"""The questions that the contract asks of one position, and of one move."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from random import Random
from typing import Any

from cardgolf.engine.language import ENGLISH
from cardgolf.engine.match import Match, MatchState, parse_move
from cardgolf.engine.projections.offers import Wording
from cardgolf.engine.projections.redaction import Onlooker
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.cards import typed_words
from cardgolf.engine.table.effects import (
    Dealt,
    Effect,
    Exchanged,
    Faces,
    Moved,
    Noted,
    Scored,
    Shown,
    Turned,
)
from cardgolf.engine.table.shuffle import Dealer
from cardgolf.engine.table.state import TableState
from cardgolf.engine.table.zones import MAX_SEATS

MAX_MOVES = 100_000
_TWINS = 2  # other tables tried for each leak


class Breach(BaseException):
    """What is wrong, in plain words. Not an `Exception`, so that no handler blames it on a hook."""


def state(table: TableState) -> dict[str, Any]:
    public = ("round", "first", "seats", "turn", "turns", "closer", "notes", "totals", "history")
    twin = table.copy()
    cards = {
        zone: sorted(held) if zone in twin.layout.hands else held
        for zone, held in twin.knowledge.zones.items()
    }
    return {name: getattr(twin, name) for name in public} | {
        "cards": cards,
        "round's end": twin.round_over,
    }


def differences(one: dict[str, Any], other: dict[str, Any]) -> str:
    return " and ".join(name for name in one if one[name] != other[name])


def read_only(name: str, hook: Callable[..., Any]) -> Callable[..., Any]:
    def guarded(table: TableState, *more: object) -> Any:
        before = state(table)
        answer = hook(table, *more)
        if changed := differences(before, state(table)):
            raise Breach(f"`{name}` must only look, but it changed the table's {changed}")
        return answer

    return guarded


def play_out(match: Match, rules: Rules, rng: Random, moves: list[str], one_round: bool) -> None:
    """Play at random to the end by `rules`, adding each move to `moves` before it is made."""
    match = MatchState(rules, match.table, match.table.dealer, one_round)
    while match.moves:
        if len(moves) == MAX_MOVES:
            raise Breach(f"the game does not end: it is still going after {MAX_MOVES} random moves")
        moves.append(rng.choice(list(match.moves)))
        match.play(moves[-1])


def probe_cards(match: Match) -> None:
    table = match.table
    lying = Counter(card[0] for cards in table.knowledge.zones.values() for card in cards)
    if lying != (pack := Counter(match.rules.pack)):
        odd = " ".join((lying - pack) + (pack - lying))
        raise Breach(f"cards are not conserved: {odd} made or lost")


def probe_position(match: Match, unguarded: Rules, rng: Random) -> None:
    _probe_moves(match)
    values = match.sight(match.table.turn).appraisal()
    if values is not None and set(values) != set(match.moves):
        raise Breach("`appraise` must give a value for each legal move, or None")
    for seat in sorted({match.table.turn, rng.choice(match.table.seats)}):
        told = _told(match, seat)
        for attempt in range(_TWINS):
            try:
                twin = match.resample(rng, [seat])
                leaking = differences(told, _told(twin, seat))
                if not attempt:
                    play_out(twin, unguarded, rng, [], one_round=True)
            except Refusal as refusal:
                raise Breach(
                    f"a table with the cards that seat {seat} does not know dealt afresh cannot be"
                    f" played out, so no bot could search it. {refusal}"
                ) from refusal
            if leaking:
                raise Breach(
                    f"a secret leaks: seat {seat}'s {leaking} would differ with unseen cards"
                )


def _probe_moves(match: Match) -> None:
    possible = match.rules.possible_moves()
    if list(match.rules.hooks.ask("moves", match.table)) != list(match.moves):
        raise Breach("it is not deterministic: `moves` gives another list for the same table")
    for move in match.moves:
        if not isinstance(move, str) or not move.isprintable() or not typed_words(move):
            raise Breach(
                f"the move {move!r} cannot be printed and parsed: it is not a line of text"
            )
        if (parsed := parse_move(f" {move.swapcase()} ", match.moves)) != move:
            raise Breach(f"the move {move!r}, printed and parsed, comes back as {parsed!r}")
        if possible is not None and move not in possible:
            raise Breach(f"the move {move!r} is legal, but `possible_moves` does not list it")
        try:
            match.copy().play(move)
        except Refusal as refusal:
            raise Breach(f"the listed move {move!r} does not work. {refusal}") from refusal


def _told(match: Match, seat: int) -> dict[str, Any]:
    names = [str(seat) for seat in range(match.table.players)]
    said = Wording.of(match, seat, ENGLISH, names)
    if said.failure:
        raise said.failure
    return {
        "moves": said.moves,
        "prompt": said.prompt,
        "status": said.status,
        "offers": said.offers,
    }


def probe_move(match: Match, move: str, rng: Random) -> None:
    """Play `move` beside tables that a seat cannot tell from this one, and compare."""
    effects = _effects(match.copy(), move)
    if any(effects != _effects(match.copy(), move) for _ in range(_TWINS)):
        raise Breach(f"it is not deterministic: {move!r} does something else on the same table")
    for seat in match.table.seats:
        onlooker = Onlooker.at(match.table.layout, seat, recall=True)
        _probe_text(match, move, effects, onlooker, rng)
        # Whatever the move shows must stay in its place, so count it known to a seat of our own.
        marked, shown = match.copy(), _shown(effects, onlooker)
        for cards in marked.table.knowledge.zones.values():
            cards[:] = [(f, s, k | (f in shown) << MAX_SEATS, p) for f, s, k, p in cards]
        twin = marked.resample(rng, [seat, MAX_SEATS])
        if move in twin.moves:
            _compare(effects, _effects(twin, move), onlooker, f"after {move!r}")


def _probe_text(
    match: Match, move: str, effects: Sequence[Effect], onlooker: Onlooker, rng: Random
) -> None:
    """A move that plays a card face down from a hand may not settle which card that is."""

    def buried(done: Sequence[Effect]) -> list[Faces]:
        ours = _halves(takewhile(lambda effect: not isinstance(effect, Scored), done))
        left = [e for e in ours if isinstance(e, Moved) and e.source in onlooker.layout.hands]
        return [e.cards for e in left if onlooker.redacted(e) != e]

    seat, cards = onlooker.eyes.bit_length() - 1, buried(effects)
    unknown = set(match.sight(seat).unknown()) if cards else set()
    if len(unknown) > 3 and unknown.intersection(*cards):
        twins = (match.resample(rng, [seat]) for _ in range(20))
        if all(buried(_effects(twin, move)) == cards for twin in twins if move in twin.moves):
            raise Breach(f"a secret leaks: all read the move {move!r}, but its card stays hidden")


def _halves(effects: Iterable[Effect]) -> list[Effect]:
    """With each exchange as the two moves that it is."""
    return [h for e in effects for h in ((e.there, e.back) if isinstance(e, Exchanged) else [e])]


def probe_deal(match: Match, effects: Sequence[Effect], rng: Random) -> None:
    dealt = effects[0]
    assert isinstance(dealt, Dealt)
    for seat in dealt.seats:
        onlooker = Onlooker.at(match.table.layout, seat, recall=True)
        shown = _shown(effects, onlooker)
        unseen = [str(card) for card in dealt.cards if card not in shown]
        rng.shuffle(unseen)
        stack = [str(card) if card in shown else unseen.pop() for card in reversed(dealt.cards)]
        twin = MatchState(match.rules, TableState(onlooker.layout), Dealer("00", stack=stack))
        _compare(effects, twin.effects_of(None), onlooker, "after the deal")


def _effects(match: Match, move: str) -> list[Effect]:
    assert isinstance(match, MatchState)  # as every copy is
    return match.effects_of(move)


def _shown(effects: Sequence[Effect], onlooker: Onlooker) -> set[str | None]:
    seen = _halves(map(onlooker.redacted, effects))
    return {card for e in seen if isinstance(e, Moved | Shown) for card in e.cards}


def _compare(one: Sequence[Effect], other: Sequence[Effect], onlooker: Onlooker, when: str) -> None:
    """Rules may move or show cards, or end the round, because of a hidden card: that is in plain
    sight. But where a seat sees the same happen to the cards, the rest must be the same too."""
    if any(isinstance(effect, Scored) for effect in (*one, *other)):
        return
    seen = [[onlooker.redacted(e) for e in effects] for effects in (one, other)]
    cards = [[e for e in effects if not isinstance(e, Noted | Turned)] for effects in seen]
    if cards[0] == cards[1] and seen[0] != seen[1]:
        notes = [[e.notes for e in effects if isinstance(e, Noted)] for effects in seen]
        what = f"the notes, {notes[0] or notes[1]}," if notes[0] != notes[1] else "whose turn it is"
        seat = onlooker.eyes.bit_length() - 1
        raise Breach(
            f"a secret leaks through public state: {when}, {what} would differ"
            f" with cards that seat {seat} has not seen"
        )
