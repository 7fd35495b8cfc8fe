"""The rules in motion, in memory.

Stored games, audits, searches and the arena all play through `Match`; only the first two record.
"""

import secrets
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from operator import add, is_not
from random import Random
from typing import Any

from cardgolf.engine.inference import sample
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, quoted
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.scoring import margin
from cardgolf.engine.sight import Sight
from cardgolf.engine.table.cards import abridged, read_cards, respelled, typed_words
from cardgolf.engine.table.effects import Dealt, Effect, Scored
from cardgolf.engine.table.shuffle import Shuffler, seed_from
from cardgolf.engine.table.table import Table
from cardgolf.engine.table.values import Part, copied_notes, stored_notes

_MAX_ROUNDS_AT_ONCE = 100


class Match:
    """A whole game with no log. It sees every card: a bot gets a `Sight` of it instead."""

    __slots__ = (
        *("_effects", "_told", "dealt_in", "moves", "one_round"),
        *("results", "rules", "table", "winners"),
    )

    moves: Sequence[str]
    """The mover's legal moves. There are none when, and only when, the match is over."""
    results: list[tuple[float, ...]]
    """The scores of each round that this match has finished."""
    dealt_in: list[tuple[int, ...]]
    """The seats that played each of those rounds."""
    winners: tuple[int, ...]
    one_round: bool
    """Whether it stops at the end of this round, as a sample does."""
    _effects: list[Effect] | None  # None while nothing is being recorded
    _told: list[Phrase] | None

    def __init__(self, rules: Rules, seed: str | None = None, stack: Iterable[str] = ()) -> None:
        secret = secrets.token_hex(32) if seed is None else seed_from(seed)
        shuffler = Shuffler(secret, stack=read_cards(stack, rules.pack))
        self._take_over(rules, Table(rules.layout, rules.starting_total), shuffler)
        self._deal()

    @classmethod
    def at(
        cls,
        rules: Rules,
        table: Table,
        shuffler: Shuffler | None,
        one_round: bool = False,
        moves: Sequence[str] | None = None,
    ) -> "Match":
        """A match that takes over a table as that stands. Give its `moves` if they are known."""
        match = cls.__new__(cls)
        Match._take_over(match, rules, table, shuffler)
        match.one_round = one_round
        if moves is not None:
            match.moves = moves
        elif table.round and not table.round_over:
            table.mover = table.turn
            match.moves = rules.hooks.ask("moves", table)
        return match

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that the match waits for. The seat whose turn it is is one of them."""
        return self.table.waiting if self.moves else ()

    def moves_of(self, seat: int) -> Sequence[str]:
        """A seat's legal moves, in turn or out of it."""
        table, hooks = self.table, self.rules.hooks
        if seat == table.turn or not self.moves:
            return self.moves
        if seat not in (table.seats if "interruptions" in hooks.by_name else table.several):
            return ()
        table.mover = seat
        moves: Sequence[str] = hooks.ask("moves", table) or ()
        if not moves and seat in table.several:
            raise hooks.blame(ValueError(f"seat {seat} is waited for, but has no move"), "moves")
        return moves

    def play(self, move: str, seat: int | None = None) -> None:
        """Make a move, by default for the seat whose turn it is.

        If it ends a round, that is scored and the next one dealt.
        """
        table, hooks = self.table, self.rules.hooks.by_name
        if seat is None:
            seat = table.turn
        if seat != table.turn or move not in self.moves:
            move = self.legal(move, seat)
        table.mover = seat
        table.history.append((seat, move))
        try:
            if self._effects is None:
                hooks["play"](table, move)
            else:
                self._run_recorded(hooks["play"], move)
            if table.knowledge.blind:
                table.settle_secret()
            if table.round_over:
                self._close_rounds()
            else:
                table.mover = table.turn
                self.moves = hooks["moves"](table) or _no_moves()
        except PLUGIN_FAILURES as error:
            raise self.rules.hooks.blame(error) from error

    def effects_of(
        self, move: str | None, seat: int | None = None, told: list[Phrase] | None = None
    ) -> list[Effect]:
        """Play a move, or with None deal the next round, and return all that happened.

        Whatever the variant tells of the move is added to `told`.
        """
        effects: list[Effect] = []
        self._effects, self._told = effects, [] if told is None else told
        self.table.record(effects, self._told)
        if move is None:
            self._deal()
        else:
            self.play(move, seat)
        return effects

    def legal(self, text: str, seat: int) -> str:
        """The legal move that `seat` means by `text`, or a refusal that says why not."""
        moves = self.moves_of(seat)
        if text in moves:
            return text
        if not self.moves:
            raise Refusal("game_over", say("The game is over."))
        typed = typed_words(text)
        for move in moves:
            if typed_words(move) == typed:
                return move
        pack = {*typed_words(" ".join(self.rules.pack))}
        alike = [m for m in moves if _as_a_set(typed_words(m), pack) == _as_a_set(typed, pack)]
        if len(alike) == 1:
            return alike[0]
        if not moves:
            raise Refusal("not_your_turn", say("It is another player's turn."))
        table, rules = self.table.copy(), self.rules
        table.mover = seat
        listed = {"move": quoted(text), "moves": ", ".join(abridged(moves))}
        refused = say("{move} is not a legal move now. Legal moves: {moves}.", **listed)
        with suppress(Refusal):  # the text is anybody's, and a hook may trip on it
            if rule := rules.hooks.ask("why_not", table, respelled(text, rules.pack)):
                rule = say(rule) if isinstance(rule, str) else rule
                refused = Phrase("{rule} {refusal}", {"rule": rule, "refusal": refused})
        raise Refusal("illegal_move", refused)

    def sight(self, seat: int) -> Sight:
        """What `seat` knows. It follows the match as that goes on."""
        return Sight(self, seat)

    def copy(self) -> "Match":
        table = self.table.copy()
        twin = Match.at(self.rules, table, table.shuffler, self.one_round, self.moves)
        twin.results, twin.dealt_in, twin.winners = self.results[:], self.dealt_in[:], self.winners
        return twin

    def resample(self, rng: Random, seats: Iterable[int]) -> "Match":
        """The rest of this round, with the cards that none of `seats` knows dealt afresh.

        For one seat, they are dealt so as to explain what it has seen happen.
        """
        table = sample(self, {*seats}, rng)
        return Match.at(self.rules, table, Shuffler(rng.randbytes(32).hex()), one_round=True)

    def stop(self) -> None:
        """Score the round as it lies."""
        self.table.end_round()
        try:
            self._close_rounds()
        except PLUGIN_FAILURES as error:
            raise self.rules.hooks.blame(error) from error

    def margin(self, seat: int, round: int = -1) -> float:
        """How much better `seat`'s side did in `results[round]` than the others, on average."""
        rules, scores, played = self.rules, self.results[round], self.dealt_in[round]
        return margin(scores, played, seat, rules.variant.goal, rules.teams, rules.layout.as_one)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        self.table.prepare(self.rules.options, self.table.shuffler, self.rules.value)

    def _take_over(self, rules: Rules, table: Table, shuffler: Shuffler | None) -> None:
        self.rules, self.table = rules, table
        table.prepare(rules.options, shuffler, rules.value)
        self.moves, self.results, self.dealt_in, self.winners = (), [], [], ()
        self.one_round, self._effects, self._told = False, None, None

    def _deal(self) -> None:
        try:
            self._open_round()
            self._close_rounds()
        except PLUGIN_FAILURES as error:
            raise self.rules.hooks.blame(error) from error

    def _open_round(self) -> None:
        table = self.table
        assert table.shuffler
        if not (seats := self.rules.hooks.next_seats(table)):
            raise ValueError("every seat is out, but `winners` names nobody")
        first = table.round % table.players
        while first not in seats:
            first = (first + 1) % table.players
        pack = table.shuffler.shuffled(self.rules.pack, table.round + 1, 0)
        table.begin_round(table.round + 1, first, seats, pack)
        if self._effects is not None:
            self._effects.append(
                Dealt(kind="dealt", round=table.round, first=first, seats=[*seats], cards=pack)
            )
        self._run_recorded(self.rules.hooks.by_name["deal"], self.rules.hand_size)
        table.knowledge.blind = ()  # a deal is no move, and has no text to keep secret

    def _close_rounds(self) -> None:
        table = self.table
        for _ in range(_MAX_ROUNDS_AT_ONCE + 1):  # a deal may itself end its round
            if not table.round_over:
                table.mover = table.turn
                self.moves = self.rules.hooks.by_name["moves"](table) or _no_moves()
                return None
            self.moves = ()
            self._showdown()
            if self.one_round:
                return None
            if (winners := self.rules.hooks.winners(table)) is not None:
                self.winners = table.winners = winners
                return self._record({"kind": "ended", "winners": [*winners]})
            self._open_round()
        raise ValueError("`deal` ends every round before anyone can move")

    def _showdown(self) -> None:
        table, hooks, recording = self.table, self.rules.hooks, self._effects is not None
        is_held = table.winners is None
        usual = is_held and hooks.counts_hands and "showdown" not in hooks.by_name
        if not usual:
            self._record({"kind": "closed"})
        if is_held and "showdown" in hooks.by_name:
            table.record(self._effects, None)
            self._run_recorded(hooks.by_name["showdown"])
            table.record(self._effects, self._told)
        shown = [zone for zone in table.layout.scored if usual or not table.face_down(zone)]
        parts = hooks.parts(table, shown) if recording else ()
        scores = map(add, table.scores, hooks.scores(table, parts)) if usual else table.scores
        table.score(scores, shown)
        if recording:
            self._record(_scored(table, shown, parts))
        self.results.append(table.scores)
        self.dealt_in.append(table.seats)

    def _run_recorded(self, hook: Any, *arguments: object) -> None:
        """Run a hook, and record what it did to the turn and the notes."""
        table = self.table
        turn, notes = table.turn_state(), copied_notes(table.notes)
        hook(table, *arguments)
        if table.open_to:
            raise ValueError("`hold_open` needs the hook `interruptions`")
        # Notes that are the very same objects, as after most moves, need no closer look.
        if table.notes != notes or any(map(is_not, table.notes.values(), notes.values())):
            table.notes = stored_notes(table.notes)
            if repr(table.notes) != repr(notes):  # to Python 1 is True, but not to a variant
                self._record({"kind": "noted", "notes": copied_notes(table.notes)})
        if (now := table.turn_state()) != turn:
            if table.turn not in table.seats:
                raise ValueError(f"the turn was given to {table.turn!r}, which is no seat in play")
            if self._effects is not None:
                self._effects.append(now)

    def _record(self, effect: Effect) -> None:
        if self._effects is not None:
            self._effects.append(effect)


def _scored(table: Table, shown: Container[str], parts: Iterable[Iterable[Part]]) -> Scored:
    hands = [table.cards(zone) if zone in shown else [] for zone in table.layout.scored]
    return {
        "kind": "scored",
        "round": table.round,
        "cards": hands or [[]] * table.players,
        "parts": [
            [{"slots": [*it.slots], "points": it.points, "label": it.label} for it in hand]
            for hand in parts
        ],
        "scores": [*table.scores],
    }


def _as_a_set(words: list[str], pack: Container[str]) -> list[str]:
    """A move's words, with its cards sorted among the places that they have."""
    cards = iter(sorted(word for word in words if word in pack))
    return [next(cards) if word in pack else word for word in words]


def _no_moves() -> Sequence[str]:
    raise ValueError("`moves` gave no move, though the round has not ended")
