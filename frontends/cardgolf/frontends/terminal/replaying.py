"""Going over a game with the arrow keys, while the review is worked out behind it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from attrs import evolve
from rich.console import Group
from textual import events as input_events
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from cardgolf.engine import Language, Plugins, Refusal, say
from cardgolf.engine.games import Step, View, replay
from cardgolf.eventstore import Stored
from cardgolf.frontends.console.text import columns
from cardgolf.frontends.review.reasons import why
from cardgolf.frontends.review.review import Decision, Review, against_the_best, growing_review
from cardgolf.frontends.terminal import scenes, sheets
from cardgolf.frontends.terminal.cards import FAINT, GOLD
from cardgolf.frontends.terminal.pages import Page, Sheet, key, text
from cardgolf.frontends.terminal.picture import Picture
from cardgolf.frontends.terminal.retrying import WRONG, RetryScreen, amount

MISTAKE = {"points": 1.0, "lives": 0.05}
"""The least that a move must cost to be marked."""
KEYS = {
    "left, right": say("A move back, or on"),
    "up, down": say("A round back, or on"),
    "Home, End": say("The first deal; the last move"),
    "click": say("Go to that place on the line"),
    "n, p": say("The next mistake; the previous one"),
    "t": say("Try each mistake again, before you see the answer"),
    "v": say("All cards up, or as each player saw them (in a finished game)"),
    "r": say("The review: luck and play, and the costliest mistakes"),
    "c": say("The scorecard so far"),
    "q": say("Quit"),
}


class _Left(Exception):
    """The screen has closed, so nobody waits for its review."""


class ReplayScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("right,space", "step(1)", say("Move"), "←→"),
        Binding("left", "step(-1)", show=False),
        key("down,pagedown", "round(1)", say("Round"), "↑↓"),
        Binding("up,pageup", "round(-1)", show=False),
        Binding("home", "step(-1_000_000)", show=False),
        Binding("end", "step(1_000_000)", show=False),
        key("n", "mistake(1)", say("Mistake")),
        Binding("p", "mistake(-1)", show=False),
        key("t", "retry", say("Retry")),
        key("r", "review", say("Review")),
        key("v", "viewpoint", say("View")),
        Binding("c", "scorecard", show=False),
        key("question_mark", "keys", say("Keys")),
        key("escape,m", "app.menu", say("Leave"), "esc"),
        Binding("q", "app.quit", show=False),
    ]

    def __init__(
        self,
        events: Sequence[Stored],
        plugins: Plugins,
        language: Language,
        seat: int | None,
        face_up: bool,
        at: int | None,
    ) -> None:
        super().__init__()
        self.events, self.plugins, self.language = events, plugins, language
        self.frames: list[tuple[View, Step]] = []
        self._look(seat, face_up)
        self.at = next(n for n, (view, _) in enumerate(self.frames) if view.version == (at or 1))
        self.review: Review | None = None
        """Of the rounds that have been judged so far."""
        self.reviewing = language("Going over every move…")
        """How far the review has come, or why there is none."""
        self.marks: dict[int, Decision] = {}
        """The mistakes, by the frame in which each is about to be made."""
        self._reasons: dict[int, str] = {}

    def _look(self, seat: int | None, face_up: bool) -> None:
        self.seat, self.face_up = seat, face_up
        views = replay(self.events, seat, face_up, self.language)
        self.frames = [(view, step) for view in views for step in view.steps]

    def on_mount(self) -> None:
        self.run_worker(self._work_out_review, thread=True)

    def _work_out_review(self) -> None:
        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:
                raise _Left
            share = self.language(say("Reviewing: {percent}%", percent=done * 100 // (total or 1)))
            self.hand_over(partial(self._say_progress, share))

        worker, ending = get_current_worker(), ""
        try:
            with suppress(_Left):
                for found in growing_review(self.events, self.plugins, progress):
                    self.hand_over(partial(self._reviewed, found))
        except Refusal as refusal:
            ending = refusal.translated(self.language)
        self.hand_over(partial(self._say_progress, ending))

    def _say_progress(self, reviewing: str) -> None:
        if reviewing != self.reviewing:
            self.reviewing = reviewing
            self.canvas.redraw()

    def _reviewed(self, found: Review) -> None:
        frame = {view.version: n for n, (view, _) in enumerate(self.frames)}
        self.review, self.marks = (
            found,
            {
                frame[decision.version - 1]: decision
                for decision in found.decisions
                if decision.lost >= MISTAKE[found.unit] or decision in found.mistakes
            },
        )
        self.canvas.redraw()

    def _own_mistakes(self) -> list[int]:
        """Of the seat that is looked from, or else of the people, or else of the bots."""
        players = self.frames[-1][0].players
        people = [seat for seat, player in enumerate(players) if not player.bot]
        seats = (people or range(len(players))) if self.seat is None else [self.seat]
        decisions = self.review.decisions if self.review else ()
        return [made.version for made in decisions if made.lost and made.seat in seats]

    def paint(self, width: int, height: int) -> Picture | None:
        (view, step), near = self.frames[self.at], self.seat or 0
        if step.result:
            scene = scenes.showdown(view, step, near, self.language)
        else:
            looks = scenes.changed(step, [step] if step.kind == "move" else [])
            scene = evolve(scenes.playing(view, step, near, looks, self.language), told=[step.told])
        if view.over and step is view.steps[-1]:
            scene.lines.append((view.prompt, f"bold {GOLD}"))
        elif mistake := self.marks.get(self.at):
            coming = self.put(say("Next: {mistake}", mistake=self._told(mistake)))
            scene.lines.append((f"{self._sign(mistake)} {coming} {self._why(mistake)}", WRONG))
        elif not step.result:
            offer = self.put(say("Press t to try the mistakes again.")) * bool(self._own_mistakes())
            said = [self.reviewing, self._verdict(view, step) or offer]
            scene.lines.append((" · ".join(filter(None, said)) or " ", FAINT))
        seen = say("A spectator") if self.seat is None else view.players[self.seat].label
        parts = say("All cards up") if self.face_up else seen, say("Version {n}", n=view.version)
        scene.aside = " · ".join(map(self.put, parts))
        return scene.drawn(width, height, not self.app.no_color, self._timeline(width - 2))

    def _timeline(self, width: int) -> Picture:
        def x(frame: int) -> int:
            return frame * (width - 1) // max(len(self.frames) - 1, 1)

        line = Picture().write(0, 0, "─" * width, FAINT).write(0, 0, "━" * x(self.at), GOLD)
        for frame, (_, step) in enumerate(self.frames):
            if step.result:
                line.write(x(frame), 0, "┼", FAINT)
        for frame, mistake in sorted(self.marks.items(), key=lambda mark: mark[1].lost):
            line.write(x(frame), 0, self._sign(mistake), WRONG)
        return line.write(x(self.at), 0, "●", f"bold {GOLD}").named("timeline")

    def _sign(self, mistake: Decision) -> str:
        return "!" if self.review and mistake in self.review.mistakes else "?"

    def _told(self, mistake: Decision) -> str:
        view = self.frames[-1][0]
        name, lost = view.players[mistake.seat].label, amount(view, mistake.lost)
        blanks = {"name": name, "move": mistake.move, "best": mistake.best, "amount": lost}
        return self.put(say("{name} plays {move}; {best} is better by {amount}.", **blanks))

    def _why(self, mistake: Decision) -> str:
        if mistake.version not in self._reasons:
            label = say("“{move}”", move=mistake.move)
            compared = against_the_best(mistake, self.events, self.plugins, label)
            self._reasons[mistake.version] = why(compared, self.language)
        return self._reasons[mistake.version]

    def _verdict(self, view: View, step: Step) -> str:
        """On the move that led here."""
        for made in self.review.decisions if self.review else ():
            if made.version == view.version and step.kind == "move":
                cost = say("It cost {amount}.", amount=amount(view, made.lost))
                said = [cost if made.lost else say("Best move.")] * (len(made.values) > 1)
                said += [say("Luck: {luck}.", luck=f"{made.luck:+z.2f}")] * bool(made.luck)
                return " ".join(map(self.put, said))
        return ""

    def on_click(self, event: input_events.Click) -> None:
        line = self.canvas.picture.spots.get("timeline")
        if line and line.contains(*event.screen_offset):
            self._go(round((event.screen_x - line.x) * (len(self.frames) - 1) / (line.width - 1)))

    def _go(self, frame: int) -> None:
        self.at = min(max(frame, 0), len(self.frames) - 1)
        self.canvas.land()
        self.canvas.redraw()

    def _go_to_next(self, frames: Sequence[int], way: int) -> None:
        ahead = [frame for frame in frames if (frame - self.at) * way > 0]
        self._go(min(ahead, key=lambda frame: frame * way, default=self.at))

    def action_step(self, by: int) -> None:
        self._go(self.at + by)

    def action_round(self, way: int) -> None:
        deals = [n for n, (_, step) in enumerate(self.frames) if step.kind == "deal"]
        self._go_to_next([0, *deals, len(self.frames) - 1], way)

    def action_mistake(self, way: int) -> None:
        self._go_to_next(list(self.marks), way)

    def action_retry(self) -> None:
        """From the next mistake on, or else from the first."""
        if not (versions := self._own_mistakes()):
            why_not = self.reviewing or say("The review finds no mistake.")
            self.app.push_screen(Sheet(say("Review"), why_not))
            return
        now = self.frames[self.at][0].version
        at = next((n for n, version in enumerate(versions) if version > now), 0)
        self.app.push_screen(
            RetryScreen(self.events, self.plugins, self.language, self._own_mistakes, at)
        )

    def action_viewpoint(self) -> None:
        """A running game keeps the viewpoint that it was opened with."""
        last = self.frames[-1][0]
        if last.over:
            seat = 0 if self.face_up or self.seat is None else self.seat + 1
            self._look(*((seat, False) if seat < len(last.players) else (None, True)))
            self._go(self.at)

    def action_scorecard(self) -> None:
        self.app.push_screen(sheets.scorecard(self.frames[self.at][0], self.language))

    def action_keys(self) -> None:
        note = say("On the line, ? is a mistake, ! one of the three costliest, and ┼ a showdown.")
        self.app.push_screen(sheets.keys(KEYS, self.put(note), self.language))

    def action_review(self) -> None:
        def chosen(frame: str | None) -> None:
            self._go(int(frame) if frame else self.at)

        if not (found := self.review):
            self.app.push_screen(Sheet(say("Review"), self.reviewing))
            return
        head = say("Player"), say("In all"), say("Luck"), say("Skill"), say("Unexplained")
        rows = [tuple(map(self.put, head))] + [
            (player.label, *(f"{figure:+z.2f}" for figure in (p.margin, p.luck, p.play, p.rest)))
            for player, p in zip(self.frames[-1][0].players, found.players, strict=True)
        ]
        unit = say("In points, ahead of the others or behind them.")
        if found.unit == "lives":
            unit = say("In lives, ahead of the others or behind them.")
        frames = {mistake.version: str(frame) for frame, mistake in self.marks.items()}
        worst = {
            frames[m.version]: f"{self.put(say('Round {round}', round=m.round))}: {self._told(m)}"
            for m in found.mistakes
        }
        title = say("The costliest moves") if worst else say("The review finds no mistake.")
        figures = "\n".join([*filter(None, [self.reviewing]), self.put(unit), *columns(rows), ""])
        body = Group(text(figures), text(self.put(title), "bold"))
        self.app.push_screen(Sheet(say("Review"), body, worst), chosen)
