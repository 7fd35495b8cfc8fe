"""The two kinds of screen that all others are: a picture, or a sheet that lies over one."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Callback
from textual.screen import ModalScreen, Screen
from textual.widgets import Footer, Input, OptionList, Static
from textual.widgets.option_list import Option

from cardgolf.frontends.printable import printable
from cardgolf.frontends.terminal.canvas import Canvas
from cardgolf.frontends.terminal.picture import Picture, above, caption, safe

SMALLEST = (50, 16)


def text(plain: str, style: str = "") -> Text:
    """Text that no widget will read as markup."""
    return Text(printable(plain), style)


def too_small(width: int, height: int) -> Picture:
    lines = ["The window is too small.", "Enlarge it, or press q."]
    message = above([caption(line) for line in lines])
    x, y = max(width - message.width, 0) // 2, max(height - message.height, 0) // 2
    return Picture().paste(x, y, message)


class Page(Screen[None]):
    """A screen that is one picture, over a row of keys."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(self._painted)
        self.cramped = False

    def paint(self, width: int, height: int) -> Picture | None:
        """None if it does not fit."""
        raise NotImplementedError

    def hand_over(self, work: Callable[[], None]) -> None:
        """Have `work` done on the screen's own thread. Any thread may ask, and none waits."""
        self.post_message(Callback(work))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.cramped

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield Footer(compact=True)

    def _painted(self, width: int, height: int) -> Picture:
        fits = self.size.width >= SMALLEST[0] and self.size.height >= SMALLEST[1]
        picture = self.paint(width, height) if fits else None
        if self.cramped != (picture is None):
            self.cramped = picture is None
            self.set_class(self.cramped, "cramped")
            self.refresh_bindings()
        return picture or too_small(width, height)


class Sheet(ModalScreen[str | None]):
    """Something to read, a list to choose from, or a line to type. Escape answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "dismiss", "Back")]

    def __init__(
        self,
        title: str,
        body: RenderableType = "",
        choices: Mapping[str, str] | None = None,
        value: str | None = None,
    ) -> None:
        """With `choices`, `value` is the one to start on; without, it is the text to edit."""
        super().__init__()
        self.heading, self.body, self.choices, self.value = title, body, choices, value

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet") as sheet:
            sheet.border_title = Content(safe(self.heading))
            if self.body:
                with VerticalScroll(can_focus=not self.choices and self.value is None):
                    yield Static(text(self.body) if isinstance(self.body, str) else self.body)
            if self.choices:
                keys = list(self.choices)
                choices = OptionList(
                    *(Option(Content(safe(self.choices[key])), key) for key in keys)
                )
                choices.highlighted = keys.index(self.value) if self.value in keys else 0
                yield choices
            elif self.value is not None:
                yield Input(self.value, compact=True)
        yield Footer(compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._answer(event.option.id)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._answer(event.value)

    def _answer(self, answer: str | None) -> None:
        if self.is_active:  # a second Enter may already be on its way
            self.dismiss(answer)
