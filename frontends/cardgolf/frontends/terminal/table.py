"""The table at which a game is played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import ClassVar

from attrs import evolve
from rich.console import Group
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.timer import Timer

from cardgolf.engine import Language, Refusal, say
from cardgolf.engine.games import Game, Host, OfferView, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.analysis.hints import Advice
from cardgolf.frontends.console.session import Session
from cardgolf.frontends.console.text import explained
from cardgolf.frontends.terminal import scenes, sheets
from cardgolf.frontends.terminal.cards import GOLD, KEYCAP, PLAIN, Look
from cardgolf.frontends.terminal.pages import Page, Sheet, key, text
from cardgolf.frontends.terminal.picture import Picture, Spot, beside, caption, flowing
from cardgolf.frontends.terminal.tapping import Tapping, path

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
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
_HINT = "#b4f0c4"
_KEY = "\n"  # the spot of a button that only presses its key starts so, as no move does


class TableScreen(Page):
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
        super().__init__()
        self.host, self.pace, self.session = host, pace, Session(host, game, language)
        self.language = self.session.language
        self.tapping = Tapping(self.session.view)
        self.picked: list[OfferView] = []
        """So far, where several cards are chosen as one act."""
        self.canvas.colours = self.session.view.colours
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
            bar = _button("Enter", language(onward)) if session.at_showdown else Picture()
        else:
            scene = scenes.playing(view, step, session.near, self._looks(), language)
            turns = [scenes.still_in_sight(step, turn) for turn in session.turns.values()]
            scene.told = [[line for move in turn for line in move.told] for turn in turns]
            scene.lines += self._advised()
            if session.curtain is not None:
                name = view.players[session.curtain].label
                request = language(say("Pass the keyboard to {name}.", name=name))
                scene.lines.append((request, f"bold {GOLD}"))
                bar = _button("Enter", language(say("I am {name}: show my cards", name=name)))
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

    def _looks(self) -> dict[Spot, Look]:
        session, tapping = self.session, self.tapping
        looks: dict[Spot, Look] = {}
        for seat, turn in session.turns.items():
            if seat != session.near or seat == session.view.last.seat:
                looks |= scenes.changed(session.step, scenes.still_in_sight(session.step, turn))
        if not session.to_move:
            return looks
        for offer in session.view.offers:
            if self.advice and offer.move == self.advice.move:
                looks |= dict.fromkeys(path(offer), Look("hinted"))
        picked = [spot for offer in self.picked for spot in path(offer)]
        looks |= dict.fromkeys([*tapping.chosen, *picked], Look("chosen"))
        keys = tapping.keys
        for spot in tapping.targets:
            looks[spot] = evolve(looks.get(spot, PLAIN), key=keys.get(spot, "·"))
        if tapping.cursor in (*tapping.targets, *tapping.chosen):
            assert tapping.cursor
            looks[tapping.cursor] = evolve(looks[tapping.cursor], state="cursor")
        return looks

    def _legend(self, width: int) -> Picture:
        """Each key and what it does. What has no room here is in the list of moves."""
        tapping, keys, language = self.tapping, self.tapping.keys, self.language
        if self._all_picked:
            label = _shared([offer.label for offer in self.picked])
            rest = (offer.label.removeprefix(label).strip() for offer in self.picked)
            confirm = _button("Enter", f"{label} {', '.join(rest)}".strip())
            return beside([confirm, _button("Escape", language("Back"))], 2)
        groups: dict[Spot, tuple[list[str], list[str]]] = {}
        for spot, offers in tapping.targets.items():
            if spot in keys:
                group = "digits" if isinstance(spot, tuple) and spot[1] else spot
                pressed, labels = groups.setdefault(group, ([], []))
                pressed.append(keys[spot])
                labels += [offer.label for offer in offers]
        # What the chosen taps have settled is said once: `Play 8♠ and name`, and then each suit.
        lead = _shared([its[0] for _, its in groups.values()]) if len(groups) > 1 else ""
        lead = lead if tapping.chosen else ""
        buttons = [caption(lead)] if lead else []
        for spot, (pressed, labels) in groups.items():
            in_a_run = len(pressed) > 2 and "".join(pressed) in "123456789"
            cap = f"{pressed[0]}-{pressed[-1]}" if in_a_run else " ".join(pressed)
            lit = spot == tapping.cursor
            label = labels[0] if len(labels) == 1 else f"{_shared(labels) or language('Choose')}…"
            label = label.removeprefix(lead).strip()
            buttons.append(_button(cap, label, spot if isinstance(spot, str) else None, lit))
        if len(tapping.card_zones) > 1:
            buttons.append(_button("Tab", language("Next player")))
        if tapping.chosen:
            buttons.append(_button("Escape", language("Back")))
        session = self.session
        others = {*session.out_of_turn, *session.view.waiting} & {*session.people} - {session.near}
        if others and (session.out_of_turn or not session.to_move):
            buttons.append(_button("o", language("Other player")))
        bar = flowing(buttons, width, 2)
        hidden = any(isinstance(spot, str) and spot not in keys for spot in tapping.targets)
        if hidden or bar.height > 2 or bar.width > width:
            count = len(tapping.view.offers)
            return _button("l", language(say("Choose among {number} moves", number=count)))
        return bar

    def _advised(self) -> list[scenes.Line]:
        if not self.advice:
            return [(f"★ {self.put(say('Thinking…'))}", _HINT)] * (self._asked is self.session.game)
        label = {offer.move: offer.label for offer in self.session.view.offers}[self.advice.move]
        worths = [f"{move} {value:+.2f}" for move, value in self.advice.values.items()][:4]
        lines = [(f"★ {label}. {self.advice.reason}", _HINT)]
        lead = self.put(say("Expected lead: {values}", values=", ".join(worths)))
        return lines + [(lead, _HINT)] * (len(worths) > 1)

    # Keys and mouse

    def on_key(self, event: events.Key) -> None:
        tapping, pressed = self.tapping, event.key
        if self.cramped:
            return
        if not self.session.to_move:
            if pressed in ("enter", "space"):
                self._go_on()
        elif pressed in ARROWS:
            self._point(tapping.steered(*ARROWS[pressed], self.canvas.picture.spots))
        elif pressed in ("escape", "backspace"):
            self.picked = []
            self._point(Tapping(tapping.view))
        elif pressed == "enter" and self._all_picked:
            self._send(tapping.view, [offer.move for offer in self.picked])
        elif pressed in ("enter", "space") and tapping.cursor:
            self._tap(tapping.cursor)
        elif spots := [spot for spot, its in tapping.keys.items() if its == pressed.lower()]:
            self._tap(spots[0])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.session.to_move and (spot := self._under(event)) != self.tapping.cursor:
            self._point(evolve(self.tapping, cursor=spot))

    def on_click(self, event: events.Click) -> None:
        spots = self.canvas.picture.spots_at(*event.screen_offset) if event.button == 1 else []
        if spots and isinstance(spots[0], str) and event.chain > 1:
            return  # a double click must not also press the button that comes next
        if spots and isinstance(spots[0], str) and spots[0].startswith(_KEY):
            self.app.simulate_key(spots[0].removeprefix(_KEY))
        elif spots and self.session.to_move and (spot := self._under(event)):
            self._tap(spot)

    def action_other_player(self) -> None:
        session = self.session
        if session.caught_up and session.view.waiting and len(people := session.people) > 1:
            session.hand_to(min(people, key=lambda seat: (seat <= session.near, seat)))
            self.advice, self._asked = None, None
            self._show()

    def action_tab(self) -> None:
        self._point(self.tapping.tabbed())

    def _under(self, event: events.MouseEvent) -> Spot | None:
        live = {*self.tapping.targets, *Tapping(self.tapping.view).targets, *self.tapping.chosen}
        spots = self.canvas.picture.spots_at(*event.screen_offset)
        return next((spot for spot in spots if spot in live), None)

    def _point(self, tapping: Tapping) -> None:
        self.tapping = tapping
        self._show()

    def _tap(self, spot: Spot) -> None:
        outcome = self.tapping.tap(spot)
        view = self.session.view
        if self._resting and view.last.seat == view.seat and view.seat not in view.waiting:
            return  # a key that is pressed twice must not follow a turn with a move out of turn
        if isinstance(outcome, str):
            self._play(view, outcome)
        else:
            self._point(outcome)

    @property
    def _all_picked(self) -> bool:
        return bool(self.picked) and len(self.picked) == self.picked[0].choose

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
            self._point(Tapping(view, (), self.tapping.cursor))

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
        alone = len(view.players) == 2
        if seat in self.session.people and not view.over:
            leave = say("Resign: the other player wins") if alone else say("Hand my seat to a bot")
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


def _shared(labels: list[str]) -> str:
    """The words that all of them begin with."""
    columns = zip(*(label.split() for label in labels), strict=False)
    return " ".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, columns))


def _button(cap: str, label: str, move: str | None = None, lit: bool = False) -> Picture:
    button = beside(
        [caption(f" {cap} ", KEYCAP), caption(f" {label}", "bold reverse" if lit else "")]
    )
    return button.named(move or _KEY + cap.lower())
