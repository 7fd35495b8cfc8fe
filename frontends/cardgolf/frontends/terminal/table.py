"""The table at which a game is played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from rich.console import Group
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from cardgolf.engine import Language, Refusal, say
from cardgolf.engine.games import Game, Host, OfferView, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.console.session import Session
from cardgolf.frontends.console.text import explained
from cardgolf.frontends.review.hints import Advice
from cardgolf.frontends.terminal import scenes, sheets
from cardgolf.frontends.terminal.cards import GOLD, CardLook
from cardgolf.frontends.terminal.pages import Sheet, key, text
from cardgolf.frontends.terminal.picture import Picture, Spot, beside
from cardgolf.frontends.terminal.tapped import HINT, TappedPage, button, shared_start
from cardgolf.frontends.terminal.tapping import Tapping, path

KEYS = {
    "click": say("Tap a card, a pile or a button"),
    "1-9, 0": say("Tap the card that shows that digit"),
    "letters": say("Tap the pile or button that shows that letter"),
    "arrows, Enter": say("Point at something, and tap it"),
    "Tab": say("Move the digits to the next player's cards"),
    "Escape": say("Take back the first tap of a move"),
    "o": say("Give the keyboard to another player, for a move out of turn"),
    "l": say("List every legal move, to choose one"),
    "h": say("Ask what an expert would do, and why"),
    "c, i": say("The scorecard; the rules"),
    "x": say("Resign, or hand your seat to a bot"),
    "m, q": say("Back to the menu; quit. Every move is already saved"),
}
REACTION_SECONDS = 3


class TableScreen(TappedPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("h", "hint", say("Hint")),
        key("c", "scorecard", say("Scores")),
        key("i", "rules", say("Rules")),
        key("l", "moves", say("Moves")),
        key("x", "resign", say("Resign")),
        key("question_mark", "keys", say("Keys")),
        key("m", "app.menu", say("Menu")),
        key("q", "app.quit", say("Quit")),
        Binding("o", "other_player", show=False),
        Binding("tab", "tab", show=False),
    ]

    class Finished(Message):
        def __init__(self, view: View) -> None:
            super().__init__()
            self.view = view

    def __init__(self, host: Host, game: Game, language: Language, pace: float) -> None:
        self.host, self.pace, self.session = host, pace, Session(host, game, language)
        super().__init__(self.session.view)
        self.language = self.session.language
        self.picked: list[OfferView] = []
        """So far, where several cards are chosen as one act."""
        # A bot's reaction is timed from when a move is stored, and the screen shows it later.
        host.bots.reaction_seconds = REACTION_SECONDS + 2 * pace
        self.advice: Advice | None = None
        self._asked: Game | None = None
        self.remark = ""
        self._resting: Timer | None = None
        self._finished = False
        self._unsubscribe: Callable[[], None] = lambda: None

    def on_mount(self) -> None:
        self._rest()
        self._unsubscribe = self.host.subscribe(
            self.session.game,
            None,
            lambda _: self.hand_over(self._catch_up),
            warn=lambda error: self.hand_over(lambda: self._warn(error)),
        )
        self._catch_up()

    def on_unmount(self) -> None:
        self._unsubscribe()

    # Following the game

    def _catch_up(self) -> None:
        """Show what has been stored since, no faster than a person can follow it."""
        session = self.session
        with self._refusals():
            session.fetch()
            while not (session.caught_up or session.at_showdown):
                if self._resting and session.should_rest:
                    break
                before = session.view
                session.advance()
                self._rest()
                self.advice, self.remark = None, ""
                self.canvas.land()
                self._show(fly=not before.private or before.seat == session.view.seat)
        if session.view.over and session.caught_up and not (session.at_showdown or self._finished):
            self._finished = True
            self.post_message(self.Finished(session.view))

    def _rest(self) -> None:
        def rested() -> None:
            self._resting = None
            self._catch_up()

        if self._resting:
            self._resting.stop()
        self._resting = self.set_timer(self.pace, rested) if self.pace else None

    def _show(self, fly: bool = False) -> None:
        view, step = self.session.view, self.session.step
        if self.tapping.view is not view:
            same_seat = self.tapping.view.seat == view.seat and len(view.steps) == 1
            self.tapping = Tapping(view, (), self.tapping.cursor if same_seat else None)
            still = view.offers if same_seat else ()  # another seat's move undoes no choice
            self.picked = [offer for offer in self.picked if offer in still]
            self.canvas.land()
        moved = scenes.movements(step.effects) if fly and step.kind == "move" else ()
        self.canvas.redraw(moved, min(self.pace / 2, 0.3))

    def _warn(self, error: Exception) -> None:
        self.remark, self._asked = explained(error, self.language), None
        self._show()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, StoreError) as error:
            self._warn(error)

    # Drawing

    def paint(self, width: int, height: int) -> Picture | None:
        session, view, step = self.session, self.session.view, self.session.step
        language = self.language
        if step.kind == "showdown":
            scene = scenes.showdown(view, step, session.near, language)
            onward = say("See the result") if view.over else say("Next round")
            bar = button("Enter", language(onward)) if session.at_showdown else Picture()
        else:
            scene = scenes.playing(view, step, session.near, self._looks(), language)
            turns = [scenes.still_in_sight(step, turn) for turn in session.turns.values()]
            scene.told = [[line for move in turn for line in move.told] for turn in turns]
            scene.lines += self._advised()
            if session.curtain is not None:
                name = view.players[session.curtain].label
                request = language(say("Pass the keyboard to {name}.", name=name))
                scene.lines.append((request, f"bold {GOLD}"))
                bar = button("Enter", language(say("I am {name}: show my cards", name=name)))
            else:
                scene.lines.append((self._prompt() if step is view.steps[-1] else " ", "bold"))
                bar = self._legend(width - 2) if session.caught_up else Picture()
        if self.remark:
            scene.lines.insert(0, (self.remark[:300], "bold #ffb3a7"))
        scene.aside = scene.aside or language(say("Game {game}", game=view.game[:8]))
        return scene.drawn(width, height, not self.app.no_color, bar)

    def _prompt(self) -> str:
        view = self.session.view
        named = view.seat is not None and self.session.caught_up and len(self.session.people) > 1
        return f"{view.players[self.session.near].label}: {view.prompt}" if named else view.prompt

    def _looks(self) -> dict[Spot, CardLook]:
        session = self.session
        looks: dict[Spot, CardLook] = {}
        for seat, turn in session.turns.items():
            if seat != session.near or seat == session.view.last.seat:
                looks |= scenes.changed(session.step, scenes.still_in_sight(session.step, turn))
        if not session.to_move:
            return looks
        for offer in session.view.offers:
            if self.advice and offer.move in (self.advice.move, *self.advice.rest):
                looks |= dict.fromkeys(path(offer), CardLook("hinted"))
        picked = [spot for offer in self.picked for spot in path(offer)]
        return self.with_keys(looks | dict.fromkeys(picked, CardLook("chosen")))

    def _legend(self, width: int) -> Picture:
        session, language = self.session, self.language
        if self._chosen_moves:
            label = shared_start([offer.label for offer in self.picked])
            rest = (offer.label.removeprefix(label).strip() for offer in self.picked)
            confirm = button("Enter", f"{label} {', '.join(rest)}".strip())
            return beside([confirm, button("Escape", language("Back"))], 2)
        others = {*session.out_of_turn, *session.view.waiting} & {*session.people} - {session.near}
        may_hand_over = bool(others and (session.out_of_turn or not session.to_move))
        return self.legend(width, [button("o", language("Other player"))] * may_hand_over)

    def _advised(self) -> list[scenes.Line]:
        if not self.advice:
            return [(f"★ {self.put(say('Thinking…'))}", HINT)] * (self._asked is self.session.game)
        advised = self.advice.move, *self.advice.rest
        label = " · ".join(it.label for it in self.session.view.offers if it.move in advised)
        worths = [f"{move} {value:+z.2f}" for move, value in self.advice.values.items()][:4]
        lines = [(f"★ {label}. {self.advice.reason}", HINT)]
        lead = self.put(say("Expected lead: {values}", values=", ".join(worths)))
        return lines + [(lead, HINT)] * (len(worths) > 1)

    # Keys and mouse

    @property
    def to_move(self) -> bool:
        return self.session.to_move

    def on_key(self, event: events.Key) -> None:
        if self.cramped:
            return
        if not self.to_move:
            if event.key in ("enter", "space"):
                self._go_on()
        elif event.key == "enter" and self._chosen_moves:
            self._send(self.tapping.view, self._chosen_moves)
        else:
            self.picked = [] if event.key in ("escape", "backspace") else self.picked
            self.tap_by_key(event.key)

    def action_other_player(self) -> None:
        session = self.session
        if session.caught_up and session.view.waiting and len(people := session.people) > 1:
            session.hand_to(min(people, key=lambda seat: (seat <= session.near, seat)))
            self.advice, self._asked = None, None
            self._show()

    def point(self, tapping: Tapping) -> None:
        self.tapping = tapping
        self._show()

    def tap(self, spot: Spot) -> None:
        view = self.session.view
        # A key that is pressed twice must not follow a turn with a move out of turn.
        if not (self._resting and view.last.seat == view.seat and view.seat not in view.waiting):
            super().tap(spot)

    def make(self, move: str) -> None:
        self._play(self.session.view, move)

    @property
    def _all_picked(self) -> bool:
        return bool(self.picked) and len(self.picked) == self.picked[0].choose

    @property
    def _chosen_moves(self) -> list[str]:
        """The picks, if they are enough to send."""
        moves, first = [offer.move for offer in self.picked], next(iter(self.picked), None)
        if first and first.finish and (first.least or 0) <= len(moves) < first.choose:
            return [*moves, first.finish]
        return moves if self._all_picked else []

    def _play(self, view: View, move: str | None) -> None:
        """Make a move; or if it is one of several to choose, pick it or put it back."""
        offer = next((offer for offer in view.offers if offer.move == move), None)
        if offer and offer.choose == 1:
            self._send(view, [offer.move])
        elif offer and view is self.session.view:
            if offer in self.picked:
                self.picked.remove(offer)
            elif not self._all_picked:
                self.picked.append(offer)
            self.point(Tapping(view, (), self.tapping.cursor))

    def _send(self, view: View, moves: list[str]) -> None:
        self.picked = []
        with self._refusals():
            self.session.play(view, moves)
        self._catch_up()

    def _go_on(self) -> None:
        if self.session.at_showdown or self.session.curtain is not None:
            self.session.go_on()
            self._show()
            self._catch_up()

    # Commands

    def action_hint(self) -> None:
        def think() -> None:
            try:
                advice = self.session.hint(game, seat)
            except Refusal as refusal:
                self.hand_over(partial(self._warn, refusal))
            else:
                self.hand_over(lambda: advised(advice))

        def advised(advice: Advice) -> None:
            if self.session.game is game and self.session.near == seat:
                self.advice = advice
                self._show()

        game, seat = self.session.game, self.session.near
        if self.session.to_move and self._asked is not game:
            self._asked = game
            self._show()
            self.run_worker(think, thread=True)

    def action_scorecard(self) -> None:
        self.app.push_screen(sheets.scorecard(self.session.view, self.language))

    def action_rules(self) -> None:
        view = self.session.view
        with self._refusals():
            sheet = sheets.rules(self.host.plugins, view.variant, view.options, self.language)
            self.app.push_screen(sheet)

    def action_keys(self) -> None:
        view = self.session.view
        notes = [
            say("● marks a card that another player's last turn touched."),
            say("The backs are a rushnyk ornament: Ukrainian cross-stitch on linen."),
            say("To go on in a browser: {command}", command=f"cardgolf link {view.game[:8]}"),
            say("Commitment: {commitment}", commitment=view.commitment),
        ]
        self.app.push_screen(sheets.keys(KEYS, "\n".join(map(self.put, notes)), self.language))

    def action_moves(self) -> None:
        view = self.session.view
        if self.session.to_move:
            sheet = Sheet(say("Moves"), choices={offer.move: offer.label for offer in view.offers})
            self.app.push_screen(sheet, lambda move: self._play(view, move))

    def action_resign(self) -> None:
        def answered(answer: str | None) -> None:
            with self._refusals():
                if answer == "yes":
                    self.session.give_up(seat)
            self._catch_up()

        view, seat = self.session.view, self.session.near
        alone = len(view.players) <= 2
        if seat in self.session.people and not view.over:
            leave = say("Resign: the other player wins") if alone else say("Hand my seat to a bot")
            leave = say("Give up") if len(view.players) == 1 else leave
            choices = {"no": say("Keep playing"), "yes": leave}
            self.app.push_screen(Sheet(view.players[seat].label, choices=choices), answered)


class GameOver(Sheet, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("a", "dismiss('again')", say("Play again")),
        key("r", "dismiss('replay')", say("Replay and review")),
        key("m", "dismiss", say("Menu")),
        key("q", "app.quit", say("Quit")),
        Binding("escape", "dismiss", show=False),
    ]

    def __init__(self, view: View, language: Language) -> None:
        said = view.prompt if view.resigned is None else " ".join(view.last.told)
        verdict = text(f"★ {said} ★\n", f"bold {GOLD}")
        verdict.justify = "center"
        label = language("Your receipt, which vouches for this game's record:")
        receipt = text(f"{label}\n{view.receipt}")
        receipt.overflow = "fold"
        cards = list(sheets.score_tables(view, language))
        # A long scorecard must not push the receipt out of sight.
        parts = [*cards, "", receipt] if len(cards) == 1 else [receipt, "", *cards]
        super().__init__(view.title, Group(verdict, *parts))
