"""The rules in motion, in memory, and one seat's sight of them.

Stored games, audits, searches and the arena all play through `Match`; only the first two record.
"""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from operator import attrgetter, is_not
from random import Random
from typing import Any

from attrs import frozen

from cardgolf.engine.inference import limits_shown
from cardgolf.engine.language import Phrase, say
from cardgolf.engine.refusals import PLUGIN_FAILURES, Refusal, blame, quoted
from cardgolf.engine.rules.caller import next_seats
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.scoring import margin, still_in
from cardgolf.engine.table.cards import read_cards, respelled, typed_words
from cardgolf.engine.table.constraints import Limit, deal_within
from cardgolf.engine.table.effects import same_notes, stored_notes
from cardgolf.engine.table.recording import Json, dealt, ended, noted, scored, turned
from cardgolf.engine.table.shuffle import Dealer, seed_from
from cardgolf.engine.table.state import TableState

_MAX_ROUNDS_AT_ONCE = 100
_TELLING_MOVES = 80
"""How far back a round's moves are read for what they show. Older cards have mostly moved on."""


class Match:
    """A whole game with no log. It sees every card: a bot gets a `Sight` of it instead."""

    __slots__ = ("_effects", "_one_round", "moves", "results", "rules", "table", "winners")

    moves: Sequence[str]
    """The mover's legal moves. There are none when, and only when, the match is over."""
    results: list[tuple[float, ...]]
    """The scores of each round that this match has finished."""
    winners: tuple[int, ...]

    def __init__(self, rules: Rules, seed: str | None = None, stack: Iterable[str] = ()) -> None:
        secret = secrets.token_hex(32) if seed is None else seed_from(seed)
        dealer = Dealer(secret, stack=read_cards(stack, rules.pack))
        self._take_over(rules, TableState(rules.layout), dealer)
        self._deal()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that the match waits for. The seat whose turn it is is one of them."""
        return self.table.waiting if self.moves else ()

    def moves_of(self, seat: int) -> Sequence[str]:
        """A seat's legal moves, in turn or out of it."""
        table, hooks = self.table, self.rules.hooks
        if seat == table.turn or not self.moves:
            return self.moves
        if seat not in (table.seats if "interruptions" in hooks.found else table.several):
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
        table, hooks = self.table, self.rules.hooks.found
        if seat is None:
            seat = table.turn
        if seat != table.turn or move not in self.moves:
            move = legal_move(self, move, seat)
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

    def sight(self, seat: int) -> "Sight":
        """What `seat` knows. It follows the match as that goes on."""
        return Sight(self, seat)

    def copy(self) -> "Match":
        table = self.table.copy()
        twin = MatchState(self.rules, table, table.dealer, self._one_round, self.moves)
        twin.results, twin.winners = self.results[:], self.winners
        return twin

    def resample(self, rng: Random, seats: Iterable[int]) -> "Match":
        """The rest of this round, with the cards that none of `seats` knows dealt afresh.

        For one seat, the other hands are dealt so that the moves made from them were legal.
        """
        seats = set(seats)
        mask = sum(1 << seat for seat in seats)
        limits = self._limits(*seats) if len(seats) == 1 else ()
        table = self.table.copy(self.table.knowledge.resampled(mask, rng))
        table.history = table.history_for(mask, self.rules.pack)
        if limits:
            deal_within(table.knowledge.zones, table.layout, limits, mask, rng)
        else:
            table.knowledge.limits = None, ()
        return MatchState(self.rules, table, Dealer(rng.randbytes(32).hex()), one_round=True)

    def stop(self) -> None:
        """Score the round as it lies."""
        self.table.end_round()
        try:
            self._close_rounds()
        except PLUGIN_FAILURES as error:
            raise self.rules.hooks.blame(error) from error

    def margin(self, seat: int, round: int = -1) -> float:
        """How much better `seat`'s side did in `results[round]` than the others, on average."""
        played: Iterable[int] = self.table.layout.seats
        if (lives := getattr(self.rules.options, "lives", None)) is not None:
            since = zip(self.table.totals, *self.results[round:], strict=True)
            played = still_in(lives, (total - sum(scores) for total, *scores in since))
        return margin(self.results[round], played, seat, self.rules.variant.goal, self.rules.teams)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        self.table.prepare(self.rules.options, self.table.dealer, self.rules.value)

    def _take_over(self, rules: Rules, table: TableState, dealer: Dealer | None) -> None:
        self.rules, self.table = rules, table
        table.prepare(rules.options, dealer, rules.value)
        self.moves, self.results, self.winners = (), [], ()
        self._one_round = False
        self._effects: list[Json] | None = None

    def _limits(self, seat: int) -> Sequence[Limit]:
        """What this round's moves have shown `seat` of the others' hands.

        A sample has no seed to play the round again by, so it keeps its original's answer.
        """
        table, cards = self.table, self.table.knowledge
        if cards.limits[0] != (now := (seat, len(table.history))):
            cards.limits = now, ()
            if self.moves and table.history and table.layout.hands and not self._one_round:
                with suppress(*PLUGIN_FAILURES):  # a hook may trip on a hand that is only tried
                    cards.limits = now, self._read_round(seat)
        return cards.limits[1]

    def _read_round(self, seat: int) -> list[Limit]:
        """Play the round again from its deal, since a table does not keep how it stood before."""
        table, history = self.table.copy(), self.table.history
        table.round, table.notes = table.round - 1, dict(table.earlier_notes)
        again = MatchState(self.rules, table, table.dealer, moves=())
        again.effects_of(None)
        limits: list[Limit] = []
        for number, (mover, move) in enumerate(history):
            before, effects = table.copy(), again.effects_of(move, mover)
            if len(history) - number <= _TELLING_MOVES and not table.is_secret(number, seat):
                for new in limits_shown(self.rules, before, mover, move, effects, seat):
                    if not any(limit.implies(new) for limit in limits):
                        limits = [*(limit for limit in limits if not new.implies(limit)), new]
            limits = [limit.after(effects, seat) for limit in limits]
            limits = [limit for limit in limits if limit.most < table.count(limit.hand)]
        same = all(table.cards(zone) == self.table.cards(zone) for zone in table.layout.zones)
        return limits if same else []  # a table that was changed by hand has no past to read

    def _deal(self) -> None:
        try:
            self._open_round()
            self._close_rounds()
        except PLUGIN_FAILURES as error:
            raise self.rules.hooks.blame(error) from error

    def _open_round(self) -> None:
        table = self.table
        assert table.dealer
        if not (seats := next_seats(table)):
            raise ValueError("every seat is out, but `winners` names nobody")
        first = table.round % table.players
        while first not in seats:
            first = (first + 1) % table.players
        pack = table.dealer.shuffled(self.rules.pack, table.round + 1, 0)
        table.begin_round(table.round + 1, first, seats, pack)
        if self._effects is not None:
            self._effects.append(dealt(table.round, first, seats, pack))
        self._run_recorded(self.rules.hooks.found["deal"], self.rules.hand_size)
        table.knowledge.blind = ()  # a deal is no move, and has no text to keep secret

    def _close_rounds(self) -> None:
        table = self.table
        for _ in range(_MAX_ROUNDS_AT_ONCE + 1):  # a deal may itself end its round
            if not table.round_over:
                table.mover = table.turn
                self.moves = self.rules.hooks.found["moves"](table) or _no_moves()
                return None
            self.moves = ()
            self._showdown()
            if self._one_round:
                return None
            if winners := self.rules.hooks.winners(table):
                self.winners = winners
                return self._record(ended(winners))
            self._open_round()
        raise ValueError("`deal` ends every round before anyone can move")

    def _showdown(self) -> None:
        table, rules = self.table, self.rules
        recording = self._effects is not None
        parts = (
            rules.hooks.parts(table) if recording or "score" not in self.rules.hooks.found else ()
        )
        scores = rules.hooks.scores(table, parts)
        if recording:
            cards = [table.cards(zone) for zone in rules.hands] or [[]] * table.players
            self._record(scored(table.round, cards, parts, scores))
        table.score(scores)
        self.results.append(scores)

    def _run_recorded(self, hook: Any, argument: object) -> None:
        """Run a hook, and record what it did to the turn and the notes."""
        table = self.table
        turn, notes = table.turn_state(), table.notes.copy()
        hook(table, argument)
        # Notes that are the very same objects, as after most moves, need no closer look.
        if table.notes != notes or any(map(is_not, table.notes.values(), notes.values())):
            table.notes = stored_notes(table.notes)
            if not same_notes(table.notes, notes):
                self._record(noted(table.notes))
        if (now := table.turn_state()) != turn:
            if table.turn not in table.seats:
                raise ValueError(f"the turn was given to {table.turn!r}, which is no seat in play")
            if self._effects is not None:
                self._effects.append(turned(*now))

    def _record(self, effect: Json) -> None:
        if self._effects is not None:
            self._effects.append(effect)


class MatchState(Match):
    """The engine's side of a match: it takes over a table as that stands, and can record."""

    __slots__ = ()

    def __init__(
        self,
        rules: Rules,
        table: TableState,
        dealer: Dealer | None,
        one_round: bool = False,
        moves: Sequence[str] | None = None,
    ) -> None:
        self._take_over(rules, table, dealer)
        self._one_round = one_round
        if moves is not None:
            self.moves = moves
        elif table.round and not table.round_over:
            table.mover = table.turn
            self.moves = rules.hooks.ask("moves", table)

    def effects_of(
        self, move: str | None, seat: int | None = None, told: list[Phrase] | None = None
    ) -> list[Json]:
        """Play a move, or with None deal the first round, and return all that happened.

        Whatever the variant tells of the move is added to `told`.
        """
        effects: list[Json] = []
        self._effects = effects
        self.table.record(effects, [] if told is None else told)
        if move is None:
            self._deal()
        else:
            self.play(move, seat)
        return effects


def legal_move(match: Match, text: str, seat: int) -> str:
    """The legal move that a person in `seat` means by `text`, or a refusal that says why not."""
    moves = match.moves_of(seat)
    if text in moves:
        return text
    if not match.moves:
        raise Refusal("game_over", say("The game is over."))
    typed = typed_words(text)
    for move in moves:
        if typed_words(move) == typed:
            return move
    if not moves:
        raise Refusal("not_your_turn", say("It is another player's turn."))
    table, rules = match.table.copy(), match.rules
    table.mover = seat
    listed = {"move": quoted(text), "moves": ", ".join(moves)}
    refused = say("{move} is not a legal move now. Legal moves: {moves}.", **listed)
    with suppress(Refusal):  # the text is anybody's, and a hook that trips on it explains nothing
        if rule := rules.hooks.ask("why_not", table, respelled(text, rules.pack)):
            rule = say(rule) if isinstance(rule, str) else rule
            refused = Phrase("{rule} {refusal}", {"rule": rule, "refusal": refused})
    raise Refusal("illegal_move", refused)


def _no_moves() -> Sequence[str]:
    raise ValueError("`moves` gave no move, though the round has not ended")


@frozen
class Bot:
    """A player that gets a seat's sight, and a source of chance, and nothing else."""

    name: str
    choose: Callable[["Sight", Random], str]
    appraise: Callable[["Sight", Random], Mapping[str, float]] | None = None
    """What each legal move is worth: the margin to be expected from this round."""
    variants: Sequence[str] = ()
    """The games that it plays, with those that extend them; with none named, any."""
    interrupt: Callable[["Sight", Random], str | None] | None = None
    """A move out of turn, or None to let the chance go. Without it, the bot never makes one."""


def _public(name: str, copied: bool = False) -> Any:
    """One of the table's attributes. A list or a dict is copied, so that no bot can change it."""
    read = attrgetter(f"_match.table.{name}")
    return property((lambda sight: read(sight).copy()) if copied else read)


class Sight:
    """All that one seat knows, and no more. Nothing is worked out until it is read."""

    __slots__ = ("_match", "seat")

    players: int = _public("players")
    options: Any = _public("options")
    round: int = _public("round")
    totals: tuple[float, ...] = _public("totals")
    seats: tuple[int, ...] = _public("seats")
    first: int = _public("first")
    turn: int = _public("turn")
    turns: Sequence[int] = _public("turns", copied=True)
    closer: int | None = _public("closer")
    notes: Mapping[str, Any] = _public("notes", copied=True)
    earlier_notes: Mapping[str, Any] = _public("earlier_notes")

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self.seat = match, seat

    @property
    def rules(self) -> Rules:
        return self._match.rules

    @property
    def variant(self) -> str:
        return self._match.rules.variant.name

    @property
    def moves(self) -> Sequence[str]:
        """This seat's legal moves. It has none unless it is waited for, or may move out of turn."""
        match = self._match
        return (match.moves if self.seat == match.table.turn else match.moves_of(self.seat))[:]

    @property
    def waiting(self) -> tuple[int, ...]:
        return self._match.waiting

    @property
    def history(self) -> Sequence[tuple[int, str]]:
        """This round's seats and moves. Another seat's secret move has `?` for each card."""
        return self._match.table.history_for(1 << self.seat, self.rules.pack)

    @property
    def zones(self) -> list[str]:
        return list(self._match.table.layout.zones)

    def cards(self, zone: str) -> list[str | None]:
        """The faces that this seat knows, and None for the others."""
        return self._match.table.knowledge.faces(zone, 1 << self.seat, recall=True)

    def visible(self, zone: str) -> list[str | None]:
        """The faces that this seat sees now, and None for the others."""
        return self._match.table.knowledge.faces(zone, 1 << self.seat)

    def newest(self, zone: str) -> str | None:
        """The card just drawn into a hand that this seat sees, until any card leaves it."""
        cards = self._match.table.knowledge
        return cards.newest.get(zone) if cards.layout.sees[zone] >> self.seat & 1 else None

    def known_to(self, zone: str, seat: int) -> list[bool]:
        """Whether `seat` knows each card, in the order of `cards`."""
        cards = self._match.table.knowledge.arranged(zone, 1 << self.seat)
        return [bool(card[2] >> seat & 1) for card in cards]

    def unknown(self, zone: str | None = None) -> list[str]:
        """The faces that this seat cannot place: all, or those that may lie in `zone`."""
        cards = self._match.table.knowledge
        pools = cards.pools(1 << self.seat)
        if zone is not None:
            pools = {c[3]: pools[c[3]] for c in cards.zones[zone] if not c[2] >> self.seat & 1}
        return sorted(face for faces in pools.values() for face in faces)

    def resample(self, rng: Random) -> Match:
        """The rest of this round, with the cards that this seat does not know dealt afresh.

        A hand gets no card that would have barred a move made from it. Other things that could not
        stand may still be dealt, such as a hand that would have ended the round.
        """
        return self._match.resample(rng, [self.seat])

    def forgetting(self, chance: float, rng: Random) -> "Sight":
        """This sight, less each remembered card with the given chance."""
        match = self._match.copy()
        match.table = match.table.copy(match.table.knowledge.forgetting(self.seat, chance, rng))
        return Sight(match, self.seat)

    def appraisal(self) -> Mapping[str, float] | None:
        """What the variant's own expert thinks each legal move is worth, if it has one here."""
        values: Mapping[str, float] | None = self.rules.hooks.ask("appraise", self)
        return values

    def ask(self, bot: Bot, rng: Random) -> str:
        """The bot's move; or empty text, if it lets a chance to move out of turn go by.

        A bot that raises or breaks the rules is named in a `Refusal`.
        """
        match = self._match
        try:
            if self.seat == match.table.turn:
                move = bot.choose(self, rng)
                return move if move in match.moves else legal_move(match, str(move), self.seat)
            choose = bot.choose if self.seat in match.table.several else bot.interrupt
            chosen = choose(self, rng) if choose and self.moves else None
            declined = not chosen and self.seat not in match.table.several
            return "" if declined else legal_move(match, str(chosen), self.seat)
        except PLUGIN_FAILURES as error:
            raise blame(say("The bot {name} failed.", name=bot.name), error) from error
