"""What all screens are made of: the application, a picture, and a sheet that lies over one."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import ClassVar, TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import getters
from textual.app import App, ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Callback
from textual.screen import ModalScreen, Screen
from textual.theme import Theme
from textual.widgets import Footer, Input, OptionList, Static
from textual.widgets.option_list import Option

from cardgolf.engine import Language, Phrase, say
from cardgolf.frontends.console.text import explained
from cardgolf.frontends.printable import printable
from cardgolf.frontends.terminal.canvas import Canvas
from cardgolf.frontends.terminal.cards import CLOTH, GOLD
from cardgolf.frontends.terminal.picture import Picture, above, caption, safe

T = TypeVar("T")
Choices = Mapping[str, Phrase | str] | None
SMALLEST = (50, 16)
THEME = Theme(
    "cardgolf",
    primary=GOLD,
    accent=GOLD,
    foreground="#eef3ee",
    background=CLOTH,
    surface="#0b2e1a",
    panel="#071f11",
)


class Cardgolf(App[None]):
    TITLE = "Cardgolf"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, language: Language) -> None:
        self.language = language
        plain = os.environ.pop("NO_COLOR", "")  # Textual would take even an empty one as set
        if plain:
            os.environ["NO_COLOR"] = plain
        super().__init__(ansi_color=bool(plain))  # or it would draw in greys
        self.register_theme(THEME)
        self.theme = "ansi-dark" if plain else THEME.name


def key(keys: str, action: str, label: Phrase, shown_as: str | None = None) -> Binding:
    """A key for the row at the foot of the screen, which translates its label."""
    return Binding(keys, action, label.text, key_display=shown_as)


class _Translated(Screen[T]):
    app = getters.app(Cardgolf)

    def put(self, words: Phrase | str) -> str:
        """Only a phrase is translated: plain text may be a player's name."""
        return words if isinstance(words, str) else self.app.language(words)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        def translated(binding: Binding) -> Binding:
            return replace(binding, description=self.app.language(binding.description))

        found = super().active_bindings.items()
        return {keys: one._replace(binding=translated(one.binding)) for keys, one in found}


def text(plain: str, style: str = "") -> Text:
    """Text that no widget will read as markup."""
    return Text(printable(plain), style)


def too_small(width: int, height: int, language: Language) -> Picture:
    lines = [language("The window is too small."), language("Enlarge it, or press q.")]
    message = above([caption(line) for line in lines])
    x, y = max(width - message.width, 0) // 2, max(height - message.height, 0) // 2
    return Picture().paste(x, y, message)


class Page(_Translated[None]):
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
        return picture or too_small(width, height, self.app.language)


class Sheet(_Translated[str | None], ModalScreen[str | None]):
    """Something to read, a list to choose from, or a line to type. Escape answers None."""

    BINDINGS: ClassVar[list[BindingType]] = [key("escape,q", "dismiss", say("Back"))]

    def __init__(
        self,
        title: Phrase | str,
        body: RenderableType | Phrase = "",
        choices: Choices = None,
        value: str | None = None,
    ) -> None:
        """With `choices`, `value` is the one to start on; without, it is the text to edit."""
        super().__init__()
        self.heading, self.body, self.choices, self.value = title, body, choices, value

    def compose(self) -> ComposeResult:
        with Vertical(id="sheet") as sheet:
            sheet.border_title = Content(safe(self.put(self.heading)))
            if self.body:
                with VerticalScroll(can_focus=not self.choices and self.value is None):
                    body = self.body
                    yield Static(text(self.put(body)) if isinstance(body, Phrase | str) else body)
            if self.choices:
                keys = list(self.choices)
                choices = OptionList(
                    *(Option(Content(safe(self.put(self.choices[id]))), id) for id in keys)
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


def refused(error: Exception, language: Language) -> Sheet:
    return Sheet(say("That did not work"), explained(error, language), {"": say("Back")})
