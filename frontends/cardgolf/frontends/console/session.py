"""A game as one screen shows it, a step at a time, to the people who share that screen."""

from collections import deque
from collections.abc import Sequence
from random import Random

from cardgolf.engine import Language
from cardgolf.engine.games import Game, Host, Step, View
from cardgolf.engine.loop.subscription import Subscription
from cardgolf.engine.players import Player
from cardgolf.frontends.club.settings import STAND_IN
from cardgolf.frontends.review.hints import HINTS_FROM, Advice, advise


class Session:
    """The screen plays every seat that no bot holds. It goes showdown, curtain, new deal."""

    def __init__(self, host: Host, game: Game, language: Language) -> None:
        """It opens at the latest step, or at a recent showdown that someone has yet to see."""
        self.host, self.language = host, host.language(game.variant, language)
        self.game = host.load(game.id, max(game.version - 4 * len(game.names), 1))
        self._subscription = Subscription(host, self.game, None, self.language)
        self.view = self._subscription.view()
        self.ahead: deque[Game] = deque()
        """Versions that are stored, and not yet shown."""
        self.curtain: int | None = None
        """The seat whose player must come to the screen before it goes on."""
        self.near = [*self.people, 0][0]
        """The seat whose player last had the screen."""
        self.turns: dict[int | None, list[Step]] = {}
        """Each seat's latest turn of this round, oldest first."""
        self._index, self._showdown_seen = 0, False
        self._seen: View | None = None
        self._asked_for: int | None = None
        self.fetch()
        self._look()
        while not self.at_showdown and self.advance():
            pass

    @property
    def people(self) -> list[int]:
        players = enumerate(self.view.players)
        return [seat for seat, p in players if Player(p.name).is_person and not p.out]

    @property
    def step(self) -> Step:
        return self.view.steps[self._index]

    @property
    def caught_up(self) -> bool:
        return not self.ahead and self.step is self.view.steps[-1]

    @property
    def at_showdown(self) -> bool:
        """A showdown stays until `go_on`, or until everyone has played on somewhere else."""
        moved = {game.last_seat for game in self.ahead if game.last_move}
        played_on = bool(self.people) and moved.issuperset(self.people)
        return self.step.kind == "showdown" and not self._showdown_seen and not played_on

    @property
    def to_move(self) -> bool:
        return bool(self.view.offers) and self.caught_up

    @property
    def out_of_turn(self) -> list[int]:
        """The people who could move though nobody waits for them, where that gives nothing away."""
        idle = [seat for seat in self.people if seat not in self.view.waiting and self.caught_up]
        views = {seat: self._view(seat) for seat in idle}
        return [
            seat
            for seat, view in views.items()
            if view.offers and (not view.private or seat == self.view.seat)
        ]

    @property
    def should_rest(self) -> bool:
        """Whether the next step needs a pause before it: a showdown, or a move that a bot made."""
        if self.step is not self.view.steps[-1] or not self.ahead:
            return self.step.kind == "move"
        return bool(self.ahead[0].last_move) and self.view.players[self.ahead[0].last_seat or 0].bot

    def fetch(self) -> None:
        self.ahead.extend(self._subscription.game for _ in self._subscription.later())

    def advance(self) -> Step | None:
        """Go on to the next step, if there is one. Gives it as all at the screen may see it."""
        if self.caught_up:
            return None
        if self.step is self.view.steps[-1]:
            self.game, self._index, self._asked_for = self.ahead.popleft(), 0, None
        else:
            self._index, self._showdown_seen, self._seen = self._index + 1, False, None
        self._look()
        step, seat = self._view(self._only_person).steps[self._index], self.game.last_seat
        if step.kind == "deal":
            self.turns.clear()
        elif step.kind == "move":
            same_turn = seat == next(reversed(self.turns), None)
            earlier = self.turns.pop(seat, [])
            self.turns[seat] = [*earlier, step] if same_turn else [step]
        return step

    def go_on(self) -> None:
        """Leave a showdown, or lift the curtain."""
        if self.curtain is None:
            self._showdown_seen = True
        else:
            self._seen = self._view(self.curtain)
            self._look()

    def hand_to(self, seat: int | None) -> None:
        """Give the screen to someone out of turn until the next move; or with None, back again."""
        self._asked_for = seat
        self._look()

    def play(self, view: View, moves: Sequence[str]) -> Game:
        """Make the moves in a row, for the player who chose them on seeing `view`."""
        game, version = self.game, view.version
        for move in moves:
            game = self.host.move(view.game, view.seat or 0, move, version)
            version = game.version
        return game

    def hint(self, game: Game, seat: int) -> Advice:
        """It changes nothing here, so another thread may ask."""
        bot = self.host.plugins.bot(HINTS_FROM, game.variant)
        return advise(self.host.sight(game, seat), bot, Random(0), self.language)

    def give_up(self, seat: int) -> None:
        """Resign a game of one or two. In a larger one, a bot takes the seat."""
        if len(self.game.names) <= 2:
            self.host.resign(self.game.id, seat)
        else:
            self.host.substitute(self.game.id, seat, STAND_IN)

    @property
    def _only_person(self) -> int | None:
        return self.people[0] if len(self.people) == 1 else None

    def _view(self, seat: int | None) -> View:
        return self.host.view(self.game, seat, self.language)

    def _look(self) -> None:
        """Settle whose view the screen shows. Between turns, a shared one shows a spectator's."""
        self.view = self._view(None)
        movers = [seat for seat in self.view.waiting if seat in self.people and self.caught_up]
        movers = movers or self.out_of_turn
        seat = self.near if self.near in movers else [*movers, self._only_person][0]
        seat = seat if self._asked_for is None else self._asked_for
        own = self._view(seat)
        self.curtain = seat if own.needs_curtain(self._seen) else None
        if seat is not None:
            self.near = seat
            if self.curtain is None:
                self.view = self._seen = own
