"""Trying a game's mistakes again, one after another, before seeing each answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from cardgolf.engine import Language, Phrase, Plugins, Refusal, say
from cardgolf.engine.games import Host, View
from cardgolf.eventstore import Stored
from cardgolf.frontends.review.practice import Answer, Puzzle, answer, puzzle
from cardgolf.frontends.terminal import scenes
from cardgolf.frontends.terminal.cards import FAINT, CardLook
from cardgolf.frontends.terminal.pages import Sheet, key, refused
from cardgolf.frontends.terminal.picture import Picture
from cardgolf.frontends.terminal.tapped import HINT, TappedPage, button
from cardgolf.frontends.terminal.tapping import Tapping, path

WRONG = "bold #ff9d8a"


def amount(view: View, lost: float) -> Phrase:
    if view.lives:
        return say("{amount} lives", amount=f"{lost:.2f}")
    return say("{amount} points", amount=f"{lost:.2f}")


class RetryScreen(TappedPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("h", "give_up", say("Answer")),
        key("greater_than_sign,pagedown", "step(1)", say("Mistake"), "<>"),
        Binding("less_than_sign,pageup", "step(-1)", show=False),
        key("o", "earlier", say("The round so far")),
        key("l", "moves", say("Moves")),
        key("m", "app.pop_screen", say("Leave")),
        key("q", "app.quit", say("Quit")),
        Binding("tab", "tab", show=False),
    ]

    def __init__(
        self,
        events: Sequence[Stored],
        plugins: Plugins,
        language: Language,
        mistakes: Callable[[], Sequence[int]],
        at: int,
    ) -> None:
        """`mistakes` gives their versions. More may follow, while the review goes on."""
        self.events, self.plugins, self.language = events, plugins, language
        self.mistakes, self.at = mistakes, at
        self.puzzle = self._puzzle()
        self.tried: str | None = None
        """The move that is being judged or has been; empty if the player gave up."""
        self.answer: Answer | None = None
        super().__init__(self.puzzle.view)

    def _puzzle(self) -> Puzzle:
        with Host(":memory:", self.plugins) as host:  # a record that is a file is in no store
            return puzzle(host, self.events, self.mistakes()[self.at], self.language)

    @property
    def to_move(self) -> bool:
        return self.tried is None

    def make(self, move: str) -> None:
        def think() -> None:
            try:
                found = answer(asked, self.plugins, move or asked.played, self.language)
            except Refusal as refusal:
                self.hand_over(partial(failed, refusal))
            else:
                self.hand_over(partial(answered, found))

        def answered(found: Answer) -> None:
            if self.puzzle is asked:
                self.answer = found
                self.canvas.redraw()

        def failed(refusal: Refusal) -> None:
            self.action_step(0)
            self.app.push_screen(refused(refusal, self.language))

        asked, self.tried = self.puzzle, move
        self.canvas.redraw()
        self.run_worker(think, thread=True)

    def paint(self, width: int, height: int) -> Picture | None:
        view, put = self.puzzle.view, self.put
        looks, bar = self.with_keys({}) if self.to_move else {}, Picture()
        lines = [(put(say("Thinking…")), HINT)]
        if self.to_move:
            lines = [(f"{put(say('Find the best move.'))} {view.prompt}", "bold")]
            bar = self.legend(width - 2)
        elif self.answer:
            best = next(offer for offer in view.offers if offer.move == self.answer.best)
            looks, lines = dict.fromkeys(path(best), CardLook("hinted")), self._told(self.answer)
            last = self.at + 1 == len(self.mistakes())
            bar = button("Enter", put(say("Done") if last else say("Next")))
        scene = scenes.playing(view, view.steps[-1], view.seat or 0, looks, self.language)
        scene.told, scene.lines = [view.steps[-1].told], scene.lines + lines
        place = {"number": self.at + 1, "count": len(self.mistakes())}
        scene.aside = put(say("Mistake {number} of {count}", **place))
        return scene.drawn(width, height, not self.app.no_color, bar)

    def _told(self, found: Answer) -> list[scenes.Line]:
        def costing(sentence: Phrase, lost: float) -> str:
            cost = [say("It cost {amount}.", amount=amount(view, lost))] * bool(lost)
            return " ".join(map(self.put, [sentence, *cost]))

        view, tried, played = self.puzzle.view, self.tried, self.puzzle.played
        label = {offer.move: offer.label for offer in view.offers}
        best = say("Right! {move}.") if tried == found.best else say("Best: {move}.")
        lines = [(f"★ {self.put(say(best.text, move=label[found.best]))} {found.reason}", HINT)]
        if tried and not found.right:
            yours = say("Your try: {move}.", move=label[tried])
            lines.insert(0, (costing(yours, found.lost), WRONG))
        elif tried and tried != found.best:
            yours = say("Right! {move} is about as good as the best.", move=label[tried])
            lines.insert(0, (self.put(yours), HINT))
        if tried != played:
            then = say("In the game: {move}.", move=label[played])
            lines.append((costing(then, found.played_lost), FAINT))
        return lines

    def on_key(self, event: events.Key) -> None:
        if self.cramped:
            return
        if event.key == "escape" and not (self.to_move and self.tapping.chosen):
            event.stop()  # or it would leave the replay too
            self.app.pop_screen()
        elif self.to_move:
            self.tap_by_key(event.key)
        elif self.answer and event.key in ("enter", "space"):
            if self.at + 1 < len(self.mistakes()):
                self.action_step(1)
            else:
                self.app.pop_screen()

    def action_step(self, by: int) -> None:
        if 0 <= self.at + by < len(self.mistakes()):
            self.at += by
            self.puzzle, self.tried, self.answer = self._puzzle(), None, None
            self.point(Tapping(self.puzzle.view))

    def action_give_up(self) -> None:
        if self.to_move:
            self.make("")

    def action_moves(self) -> None:
        if self.to_move:
            choices = {offer.move: offer.label for offer in self.puzzle.view.offers}
            sheet = Sheet(say("Moves"), choices=choices)
            self.app.push_screen(sheet, lambda move: self.make(move) if move else None)

    def action_earlier(self) -> None:
        self.app.push_screen(Sheet(say("The round so far"), "\n".join(self.puzzle.earlier)))
