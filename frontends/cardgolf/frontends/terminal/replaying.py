"""Going over a game with the arrow keys, while the review is worked out behind it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from attrs import evolve
from rich.console import Group
from textual import events as input_events
from textual.binding import Binding, BindingType
from textual.worker import get_current_worker

from cardgolf.engine import Plugins, Refusal
from cardgolf.engine.games import Step, View, replay
from cardgolf.eventstore import Stored
from cardgolf.frontends.analysis.review import Decision, Review, review
from cardgolf.frontends.console.text import columns
from cardgolf.frontends.terminal import scenes, sheets
from cardgolf.frontends.terminal.cards import FAINT, GOLD, SYMBOLS
from cardgolf.frontends.terminal.pages import Page, Sheet, text
from cardgolf.frontends.terminal.picture import Picture

MISTAKE = {"points": 1.0, "lives": 0.05}
"""The least that a move must cost to be marked."""
KEYS = {
    "left, right": "A move back, or on",
    "up, down": "A round back, or on",
    "Home, End": "The first deal; the last move",
    "click": "Go to that place on the line",
    "n, p": "The next mistake; the previous one",
    "v": "All cards up, or as each player saw them (in a finished game)",
    "r": "The review: luck and play, and the costliest mistakes",
    "c": "The scorecard so far",
}
_WRONG = "bold #ff9d8a"


class _Left(Exception):
    """The screen has closed, so nobody waits for its review."""


class ReplayScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "step(1)", "Move", key_display="←→"),
        Binding("left", "step(-1)", show=False),
        Binding("down,pagedown", "round(1)", "Round", key_display="↑↓"),
        Binding("up,pageup", "round(-1)", show=False),
        Binding("home", "step(-1_000_000)", show=False),
        Binding("end", "step(1_000_000)", show=False),
        Binding("n", "mistake(1)", "Mistake"),
        Binding("p", "mistake(-1)", show=False),
        Binding("r", "review", "Review"),
        Binding("v", "viewpoint", "View"),
        Binding("c", "scorecard", "Scores"),
        Binding("question_mark", "keys", "Keys"),
        Binding("escape,m", "app.menu", "Leave", key_display="esc"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(
        self,
        events: Sequence[Stored],
        plugins: Plugins,
        seat: int | None,
        face_up: bool,
        at: int | None,
    ) -> None:
        super().__init__()
        self.events, self.plugins = events, plugins
        self.frames: list[tuple[View, Step]] = []
        self._look(seat, face_up)
        self.at = next(n for n, (view, _) in enumerate(self.frames) if view.version == (at or 1))
        self.review: Review | None = None
        self.reviewing = "Reviewing…"
        """How far the review has come, or why there is none."""
        self.marks: dict[int, Decision] = {}
        """The mistakes, by the frame in which each is about to be made."""

    def _look(self, seat: int | None, face_up: bool) -> None:
        self.seat, self.face_up = seat, face_up
        views = replay(self.events, seat, face_up, SYMBOLS)
        self.frames = [(view, step) for view in views for step in view.steps]

    def on_mount(self) -> None:
        self.run_worker(self._work_out_review, thread=True)

    def _work_out_review(self) -> None:
        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:
                raise _Left
            self.hand_over(
                lambda: self._reviewed(None, f"Reviewing: {done * 100 // (total or 1)}%")
            )

        worker = get_current_worker()
        try:
            with suppress(_Left):
                found = review(self.events, self.plugins, progress)
                self.hand_over(lambda: self._reviewed(found, ""))
        except Refusal as refusal:
            reason = refusal.message
            self.hand_over(lambda: self._reviewed(None, reason))

    def _reviewed(self, found: Review | None, reviewing: str) -> None:
        if found:
            frame = {view.version: n for n, (view, _) in enumerate(self.frames)}
            self.marks = {
                frame[decision.version - 1]: decision
                for decision in found.decisions
                if decision.lost >= MISTAKE[found.unit] or decision in found.mistakes
            }
        if reviewing != self.reviewing:
            self.review, self.reviewing = found, reviewing
            self.canvas.redraw()

    def paint(self, width: int, height: int) -> Picture | None:
        (view, step), near = self.frames[self.at], self.seat or 0
        if step.result:
            scene = scenes.showdown(view, step, near)
        else:
            looks = scenes.changed(step, [step] if step.kind == "move" else [])
            scene = evolve(scenes.playing(view, step, near, looks), told=[step.told])
        if view.over and step is view.steps[-1]:
            scene.lines.append((view.prompt, f"bold {GOLD}"))
        elif mistake := self.marks.get(self.at):
            scene.lines.append((f"{self._sign(mistake)} Next: {self._told(mistake)}", _WRONG))
        elif not step.result:
            scene.lines.append((self.reviewing or self._verdict(view, step) or " ", FAINT))
        seen = "A spectator" if self.seat is None else view.players[self.seat].label
        scene.aside = f"{'All cards up' if self.face_up else seen} · Version {view.version}"
        return scene.drawn(width, height, not self.app.no_color, self._timeline(width - 2))

    def _timeline(self, width: int) -> Picture:
        def x(frame: int) -> int:
            return frame * (width - 1) // max(len(self.frames) - 1, 1)

        line = Picture().write(0, 0, "─" * width, FAINT).write(0, 0, "━" * x(self.at), GOLD)
        for frame, (_, step) in enumerate(self.frames):
            if step.result:
                line.write(x(frame), 0, "┼", FAINT)
        for frame, mistake in sorted(self.marks.items(), key=lambda mark: mark[1].lost):
            line.write(x(frame), 0, self._sign(mistake), _WRONG)
        return line.write(x(self.at), 0, "●", f"bold {GOLD}").named("timeline")

    def _sign(self, mistake: Decision) -> str:
        return "!" if self.review and mistake in self.review.mistakes else "?"

    def _told(self, mistake: Decision) -> str:
        assert self.review
        return (
            f"{self.review.players[mistake.seat].name} plays {mistake.move};"
            f" {mistake.best} is better by {mistake.lost:.2f} {self.review.unit}."
        )

    def _verdict(self, view: View, step: Step) -> str:
        """On the move that led here."""
        for made in self.review.decisions if self.review else ():
            if self.review and made.version == view.version and step.kind == "move":
                cost = f"It cost {made.lost:.2f} {self.review.unit}." if made.lost else "Best move."
                luck = f" Luck: {made.luck:+.2f}." if made.luck else ""
                return (cost * (len(made.values) > 1) + luck).strip()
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

    def action_viewpoint(self) -> None:
        """A running game keeps the viewpoint that it was opened with."""
        last = self.frames[-1][0]
        if last.over:
            seat = 0 if self.face_up or self.seat is None else self.seat + 1
            self._look(*((seat, False) if seat < len(last.players) else (None, True)))
            self._go(self.at)

    def action_scorecard(self) -> None:
        self.app.push_screen(Sheet("Scorecard", sheets.scorecard(self.frames[self.at][0])))

    def action_keys(self) -> None:
        note = "On the line, ? is a mistake, ! one of the three costliest, and ┼ a showdown."
        self.app.push_screen(sheets.keys(KEYS, note))

    def action_review(self) -> None:
        def chosen(frame: str | None) -> None:
            self._go(int(frame) if frame else self.at)

        if not (found := self.review):
            self.app.push_screen(Sheet("Review", self.reviewing))
            return
        rows = [(f"In {found.unit} ahead", "Result", "Luck", "Play", "Rest")] + [
            (p.name, *(f"{figure:+.2f}" for figure in (p.margin, p.luck, p.play, p.rest)))
            for p in found.players
        ]
        frames = {mistake.version: str(frame) for frame, mistake in self.marks.items()}
        worst = {frames[m.version]: f"Round {m.round}: {self._told(m)}" for m in found.mistakes}
        title = "\nThe costliest mistakes:" if worst else "\nNo mistakes were found."
        body = Group(text("\n".join(columns(rows))), text(title, "bold"))
        self.app.push_screen(Sheet("Review", body, worst), chosen)
