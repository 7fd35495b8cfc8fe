"""The table at which a game is played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from random import Random
from typing import ClassVar

from attrs import evolve
from rich.console import Group
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Host, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.analysis.hints import HINTS_FROM, Advice, advise
from cardgolf.frontends.terminal import scenes, sheets
from cardgolf.frontends.terminal.cards import GOLD, KEYCAP, PLAIN, SYMBOLS, Look
from cardgolf.frontends.terminal.pages import Page, Sheet, text
from cardgolf.frontends.terminal.picture import Picture, Spot, beside, flowing, words
from cardgolf.frontends.terminal.sitting import Sitting
from cardgolf.frontends.terminal.tapping import Tapping, path

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
KEYS = {
    "click": "Tap a card, a pile or a button",
    "1-9, 0": "Tap the card that shows that digit",
    "letters": "Tap the pile or button that shows that letter",
    "arrows, Enter": "Point at something, and tap it",
    "Tab": "Move the digits to the next player's cards",
    "Escape": "Take back the first tap of a move",
    "l": "List every legal move, to choose one",
    "h": "Ask what an expert would do, and why",
    "c, i": "The scorecard; the rules",
    "x": "Resign, or hand your seat to a bot",
    "m, q": "Back to the menu; quit. Every move is already saved",
}
_HINT = "#b4f0c4"
_KEY = "\n"  # the spot of a button that only presses its key starts so, as no move does


class Table(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("h", "hint", "Hint"),
        Binding("c", "scorecard", "Scores"),
        Binding("i", "rules", "Rules"),
        Binding("l", "moves", "Moves"),
        Binding("x", "resign", "Resign"),
        Binding("question_mark", "keys", "Keys"),
        Binding("m", "app.menu", "Menu"),
        Binding("q", "app.quit", "Quit"),
        Binding("tab", "tab", show=False),
    ]

    class Finished(Message):
        def __init__(self, view: View) -> None:
            super().__init__()
            self.view = view

    def __init__(self, host: Host, game: Game, pace: float) -> None:
        super().__init__()
        self.host, self.pace, self.sitting = host, pace, Sitting(host, game)
        self.tapping = Tapping(self.sitting.view)
        self.advice: Advice | None = None
        self._asked: Game | None = None
        self.remark = ""
        self._resting = self._finished = False
        self._unsubscribe: Callable[[], None] = lambda: None

    def on_mount(self) -> None:
        self._rest()
        self._unsubscribe = self.host.subscribe(
            self.sitting.game,
            None,
            lambda _: self.hand_over(self._catch_up),
            warn=lambda error: self.hand_over(lambda: self._say(str(error))),
        )
        self._catch_up()

    def on_unmount(self) -> None:
        self._unsubscribe()

    # Following the game

    def _catch_up(self) -> None:
        """Show what has been stored since. Only a bot's move waits, so that it can be followed."""
        sitting = self.sitting
        with self._refusals():
            sitting.fetch()
            while sitting.ahead and not sitting.showdowns:
                if self._resting and sitting.game.bot_to_move and sitting.ahead[0].last_move:
                    break
                before = sitting.view
                sitting.step()
                self._rest()
                self.advice, self.remark = None, ""
                self._show(fly=not before.private or before.seat == sitting.view.seat)
        if self.tapping.view is not sitting.view:
            self._show()
        if sitting.view.over and not sitting.showdowns and not self._finished:
            self._finished = True
            self.post_message(self.Finished(sitting.view))

    def _rest(self) -> None:
        def rested() -> None:
            if self.sitting.game is game:
                self._resting = False
                self._catch_up()

        game, self._resting = self.sitting.game, bool(self.pace)
        if self.pace:
            self.set_timer(self.pace, rested)

    def _show(self, fly: bool = False) -> None:
        view = self.sitting.view
        if self.tapping.view is not view:
            same_seat = self.tapping.view.seat == view.seat and not self.sitting.showdowns
            self.tapping = Tapping(view, (), self.tapping.cursor if same_seat else None)
            self.canvas.land()
        moved = scenes.movements(scenes.own_part(view.last)) if fly else ()
        self.canvas.redraw(moved, min(self.pace / 2, 0.3))

    def _say(self, remark: str) -> None:
        self.remark, self._asked = remark, None
        self._show()

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, StoreError) as error:
            self._say(str(error))

    # Drawing

    def paint(self, width: int, height: int) -> Picture | None:
        sitting, view = self.sitting, self.sitting.view
        if sitting.showdowns:
            scene = scenes.showdown(view, sitting.showdowns[0], sitting.near)
            bar = _button("Enter", "The result" if view.over else "Next round")
        else:
            scene = scenes.playing(view, sitting.near, self._looks())
            scene.told = [[line for e in turn for line in e.told] for turn in sitting.turns()]
            scene.lines += self._advised()
            if sitting.curtain is not None:
                name = view.players[sitting.curtain].label
                scene.lines.append((f"Pass the keyboard to {name}.", f"bold {GOLD}"))
                bar = _button("Enter", f"I am {name}: show my cards")
            else:
                scene.lines.append((self._prompt(), "bold"))
                bar = self._legend(width - 2) if sitting.to_move else Picture()
        if self.remark:
            scene.lines.insert(0, (self.remark[:300], "bold #ffb3a7"))
        scene.aside = scene.aside or f"Game {view.game[:8]}"
        return scene.drawn(width, height, not self.app.no_color, bar)

    def _prompt(self) -> str:
        view = self.sitting.view
        named = self.sitting.to_move and len(self.sitting.people) > 1
        return f"{view.players[self.sitting.near].label}: {view.prompt}" if named else view.prompt

    def _looks(self) -> dict[Spot, Look]:
        sitting, tapping = self.sitting, self.tapping
        looks: dict[Spot, Look] = {}
        for turn in sitting.turns():
            if turn and (turn[-1].seat != sitting.near or turn[-1] == sitting.view.last):
                looks |= scenes.changed(sitting.view, turn)
        if not sitting.to_move:
            return looks
        for offer in sitting.view.offers:
            if self.advice and offer.move == self.advice.move:
                looks |= dict.fromkeys(path(offer), Look("hinted"))
        looks |= dict.fromkeys(tapping.chosen, Look("chosen"))
        keys = tapping.keys
        for spot in tapping.targets:
            looks[spot] = evolve(looks.get(spot, PLAIN), key=keys.get(spot, "·"))
        if tapping.cursor in (*tapping.targets, *tapping.chosen):
            assert tapping.cursor
            looks[tapping.cursor] = evolve(looks[tapping.cursor], state="cursor")
        return looks

    def _legend(self, width: int) -> Picture:
        """Each key and what it does. What has no room here is in the list of moves."""
        tapping, keys = self.tapping, self.tapping.keys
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
        buttons = [words(lead)] if lead else []
        for spot, (pressed, labels) in groups.items():
            in_a_run = len(pressed) > 2 and "".join(pressed) in "123456789"
            key = f"{pressed[0]}-{pressed[-1]}" if in_a_run else " ".join(pressed)
            lit = spot == tapping.cursor
            label = labels[0] if len(labels) == 1 else f"{_shared(labels) or 'Choose'}…"
            label = label.removeprefix(lead).strip()
            buttons.append(_button(key, label, spot if isinstance(spot, str) else None, lit))
        if len(tapping.card_zones) > 1:
            buttons.append(_button("Tab", "Next player"))
        if tapping.chosen:
            buttons.append(_button("Escape", "Back"))
        bar = flowing(buttons, width, 2)
        hidden = any(isinstance(spot, str) and spot not in keys for spot in tapping.targets)
        if hidden or bar.height > 2 or bar.width > width:
            return _button("l", f"Choose among {len(self.sitting.view.offers)} moves")
        return bar

    def _advised(self) -> list[scenes.Line]:
        if not self.advice:
            return [("★ Thinking…", _HINT)] * (self._asked is self.sitting.game)
        label = {offer.move: offer.label for offer in self.sitting.view.offers}[self.advice.move]
        worths = [f"{move} {value:+.2f}" for move, value in self.advice.values.items()][:4]
        lines = [(f"★ {label}. {self.advice.reason}", _HINT)]
        return lines + [(f"Expected lead: {', '.join(worths)}", _HINT)] * (len(worths) > 1)

    # Keys and mouse

    def on_key(self, event: events.Key) -> None:
        tapping, key = self.tapping, event.key
        if self.cramped:
            return
        if not self.sitting.to_move:
            if key in ("enter", "space"):
                self._go_on()
        elif key in ARROWS:
            self._point(tapping.steered(*ARROWS[key], self.canvas.picture.spots))
        elif key in ("escape", "backspace"):
            self._point(Tapping(tapping.view))
        elif key in ("enter", "space") and tapping.cursor:
            self._tap(tapping.cursor)
        elif spots := [spot for spot, its in tapping.keys.items() if its == key.lower()]:
            self._tap(spots[0])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.sitting.to_move and (spot := self._under(event)) != self.tapping.cursor:
            self._point(evolve(self.tapping, cursor=spot))

    def on_click(self, event: events.Click) -> None:
        spots = self.canvas.picture.spots_at(*event.screen_offset) if event.button == 1 else []
        if spots and isinstance(spots[0], str) and event.chain > 1:
            return  # a double click must not also press the button that comes next
        if spots and isinstance(spots[0], str) and spots[0].startswith(_KEY):
            self.app.simulate_key(spots[0].removeprefix(_KEY))
        elif spots and self.sitting.to_move and (spot := self._under(event)):
            self._tap(spot)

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
        if isinstance(outcome, str):
            self._play(self.sitting.view, outcome)
        else:
            self._point(outcome)

    def _play(self, view: View, move: str | None) -> None:
        if move is not None and view.seat is not None:
            with self._refusals():
                self.host.move(view.game, view.seat, move, view.version)
            self._catch_up()

    def _go_on(self) -> None:
        if self.sitting.showdowns or self.sitting.curtain is not None:
            self.sitting.go_on()
            self._rest()
            self._catch_up()

    # Commands

    def action_hint(self) -> None:
        def think() -> None:
            try:
                bot = self.host.plugins.bot(HINTS_FROM, game.variant)
                words = self.host.language(game.variant, SYMBOLS)
                advice = advise(self.host.sight(game, seat), bot, Random(0), words)
            except Refusal as refusal:
                remark = str(refusal)
                self.hand_over(lambda: self._say(remark))
            else:
                self.hand_over(lambda: advised(advice))

        def advised(advice: Advice) -> None:
            if self.sitting.game is game:
                self.advice = advice
                self._show()

        game, seat = self.sitting.game, self.sitting.near
        if self.sitting.to_move and self._asked is not game:
            self._asked = game
            self._show()
            self.run_worker(think, thread=True)

    def action_scorecard(self) -> None:
        self.app.push_screen(Sheet("Scorecard", sheets.scorecard(self.sitting.view)))

    def action_rules(self) -> None:
        view = self.sitting.view
        with self._refusals():
            self.app.push_screen(sheets.rules(self.host.plugins, view.variant, view.options))

    def action_keys(self) -> None:
        view = self.sitting.view
        note = (
            "● marks a card that another player's last turn touched.\n"
            "The backs are a rushnyk ornament: Ukrainian cross-stitch on linen.\n"
            f"To go on in a browser: cardgolf link {view.game[:8]}\n\n"
            f"The commitment to this game's cards:\n{view.commitment}"
        )
        self.app.push_screen(sheets.keys(KEYS, note))

    def action_moves(self) -> None:
        view = self.sitting.view
        if self.sitting.to_move:
            sheet = Sheet("Moves", choices={offer.move: offer.label for offer in view.offers})
            self.app.push_screen(sheet, lambda move: self._play(view, move))

    def action_resign(self) -> None:
        def answered(answer: str | None) -> None:
            with self._refusals():
                if answer == "yes" and alone:
                    self.host.resign(view.game, seat)
                elif answer == "yes":
                    self.host.substitute(view.game, seat, "bot:medium")
            self._catch_up()

        view, seat = self.sitting.view, self.sitting.near
        alone = len(view.players) == 2
        if seat in self.sitting.people and not view.over:
            leave = "Resign: the other player wins" if alone else "Hand my seat to a bot for good"
            choices = {"no": "Play on", "yes": leave}
            self.app.push_screen(Sheet(view.players[seat].label, choices=choices), answered)


class Ending(Sheet, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "dismiss('again')", "Play again"),
        Binding("r", "dismiss('replay')", "Replay and review"),
        Binding("m", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "dismiss", show=False),
    ]

    def __init__(self, view: View) -> None:
        why = "" if view.resigned is None else f"{view.players[view.resigned].label} resigns. "
        verdict = text(f"★ {why}{view.prompt} ★\n", f"bold {GOLD}")
        verdict.justify = "center"
        receipt = text(f"Your receipt, which vouches for this game's record:\n{view.receipt}")
        receipt.overflow = "fold"
        cards = list(sheets.nines(view))
        # A long scorecard must not push the receipt out of sight.
        parts = [*cards, "", receipt] if len(cards) == 1 else [receipt, "", *cards]
        super().__init__(view.title, Group(verdict, *parts))


def _shared(labels: list[str]) -> str:
    """The words that all of them begin with."""
    columns = zip(*(label.split() for label in labels), strict=False)
    return " ".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, columns))


def _button(key: str, label: str, move: str | None = None, lit: bool = False) -> Picture:
    button = beside([words(f" {key} ", KEYCAP), words(f" {label}", "bold reverse" if lit else "")])
    return button.named(move or _KEY + key.lower())
