"""A table that a person taps to make a move: its keys, its mouse and the legend under it."""

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve
from textual import events

from cardgolf.engine import say
from cardgolf.engine.games import OfferView, View
from cardgolf.frontends.terminal.cards import KEYCAP, PLAIN, CardLook
from cardgolf.frontends.terminal.pages import Page, Sheet
from cardgolf.frontends.terminal.picture import Picture, Spot, beside, caption, flowing
from cardgolf.frontends.terminal.tapping import Tapping

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
HINT = "#b4f0c4"
_KEY = "\n"  # the spot of a button that only presses its key starts so, as no move does


class TappedPage(Page):
    def __init__(self, view: View) -> None:
        super().__init__()
        self.tapping, self.canvas.colours = Tapping(view), view.colours

    @property
    def to_move(self) -> bool:
        raise NotImplementedError

    def make(self, move: str) -> None:
        """The taps have settled on a move."""
        raise NotImplementedError

    def point(self, tapping: Tapping) -> None:
        self.tapping = tapping
        self.canvas.redraw()

    def tap(self, spot: Spot) -> None:
        if isinstance(spot, str) and (alike := self.tapping.numbers.get(spot)):
            return self._ask_for_a_number(alike)
        outcome = self.tapping.tap(spot)
        if isinstance(outcome, str):
            self.make(outcome)
        else:
            self.point(outcome)
        return None

    def _ask_for_a_number(self, alike: Sequence[OfferView]) -> None:
        def answered(typed: str | None) -> None:
            if typed is not None and typed.strip() in moves:
                self.make(moves[typed.strip()])
            elif typed is not None:
                self._ask_for_a_number(alike)

        moves = {str(offer.number): offer.move for offer in alike}
        low, high = alike[0].number, alike[-1].number
        request = say("Enter a whole number from {low} to {high}.", low=low, high=high)
        title = shared_start([offer.label for offer in alike])
        self.app.push_screen(Sheet(title, request, value=str(low)), answered)

    def tap_by_key(self, pressed: str) -> None:
        tapping = self.tapping
        if pressed in ARROWS:
            self.point(tapping.steered(*ARROWS[pressed], self.canvas.picture.spots))
        elif pressed in ("escape", "backspace"):
            self.point(Tapping(tapping.view))
        elif pressed in ("enter", "space") and tapping.cursor:
            self.tap(tapping.cursor)
        elif spots := [spot for spot, its in tapping.keys.items() if its == pressed.lower()]:
            self.tap(spots[0])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.to_move and (spot := self._under(event)) != self.tapping.cursor:
            self.point(evolve(self.tapping, cursor=spot))

    def on_click(self, event: events.Click) -> None:
        spots = self.canvas.picture.spots_at(*event.screen_offset) if event.button == 1 else []
        if spots and isinstance(spots[0], str) and event.chain > 1:
            return  # a double click must not also press the button that comes next
        if spots and isinstance(spots[0], str) and spots[0].startswith(_KEY):
            self.app.simulate_key(spots[0].removeprefix(_KEY))
        elif spots and self.to_move and (spot := self._under(event)):
            self.tap(spot)

    def action_tab(self) -> None:
        self.point(self.tapping.tabbed())

    def _under(self, event: events.MouseEvent) -> Spot | None:
        """To go on with the taps so far comes before a change of mind."""
        tapping, spots = self.tapping, self.canvas.picture.spots_at(*event.screen_offset)
        choices = {*tapping.targets, *tapping.chosen}, Tapping(tapping.view).targets
        return next((spot for live in choices for spot in spots if spot in live), None)

    def with_keys(self, looks: dict[Spot, CardLook]) -> dict[Spot, CardLook]:
        """Those looks, with the taps so far, the key of each target, and the cursor."""
        tapping, keys = self.tapping, self.tapping.keys
        looks = looks | dict.fromkeys(tapping.chosen, CardLook("chosen"))
        for spot in tapping.targets:
            looks[spot] = evolve(looks.get(spot, PLAIN), key=keys.get(spot, "·"))
        if tapping.cursor and tapping.cursor in (*tapping.targets, *tapping.chosen):
            looks[tapping.cursor] = evolve(looks[tapping.cursor], state="cursor")
        return looks

    def legend(self, width: int, more: Sequence[Picture] = ()) -> Picture:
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
        lead = shared_start([its[0] for _, its in groups.values()]) if len(groups) > 1 else ""
        lead = lead if tapping.chosen else ""
        buttons = [caption(lead)] if lead else []
        for spot, (pressed, labels) in groups.items():
            in_a_run = len(pressed) > 2 and "".join(pressed) in "123456789"
            cap = f"{pressed[0]}-{pressed[-1]}" if in_a_run else " ".join(pressed)
            lit, several = spot == tapping.cursor, shared_start(labels) or self.put(say("Choose"))
            label = (labels[0] if len(labels) == 1 else f"{several}…").removeprefix(lead).strip()
            if isinstance(spot, str) and (alike := tapping.numbers.get(spot)):
                label = f"{several} {alike[0].number}…{alike[-1].number}"
            buttons.append(button(cap, label, spot if isinstance(spot, str) else None, lit))
        if len(tapping.card_zones) > 1:
            buttons.append(button("Tab", self.put(say("Next player"))))
        if tapping.chosen:
            buttons.append(button("Escape", self.put(say("Back"))))
        bar = flowing([*buttons, *more], width, 2)
        hidden = any(isinstance(spot, str) and spot not in keys for spot in tapping.targets)
        if hidden or bar.height > 2 or bar.width > width:
            count = len(tapping.view.offers)
            return button("l", self.put(say("Choose among {number} moves", number=count)))
        return bar


def shared_start(labels: list[str]) -> str:
    """The words that all of them begin with."""
    columns = zip(*(label.split() for label in labels), strict=False)
    return " ".join(same[0] for same in takewhile(lambda same: len(set(same)) == 1, columns))


def button(cap: str, label: str, move: str | None = None, lit: bool = False) -> Picture:
    parts = [caption(f" {cap} ", KEYCAP), caption(f" {label}", "bold reverse" if lit else "")]
    return beside(parts).named(move or _KEY + cap.lower())
