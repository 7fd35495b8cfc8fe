"""The application: which screen comes after which."""

import os
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Host, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.service import settings
from cardgolf.frontends.terminal.cards import CLOTH, GOLD
from cardgolf.frontends.terminal.menu import Menu
from cardgolf.frontends.terminal.pages import Sheet
from cardgolf.frontends.terminal.replaying import ReplayScreen
from cardgolf.frontends.terminal.table import GameOver, TableScreen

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

    def __init__(self) -> None:
        plain = os.environ.pop("NO_COLOR", "")  # Textual would take even an empty one as set
        if plain:
            os.environ["NO_COLOR"] = plain
        super().__init__(ansi_color=bool(plain))  # or it would draw in greys
        self.register_theme(THEME)
        self.theme = "ansi-dark" if plain else THEME.name


class ReplayApp(Cardgolf):
    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__()
        self.replay = replay

    def on_mount(self) -> None:
        self.push_screen(self.replay)

    def action_menu(self) -> None:
        self.exit()


class PlayApp(Cardgolf):
    def __init__(self, host: Host, game: Game | None) -> None:
        super().__init__()
        self.host, self.game = host, game
        """The game that was last opened."""
        self.finished: list[View] = []
        self.menu = Menu(host)

    async def on_mount(self) -> None:
        await self.push_screen(self.menu)
        if self.game:
            self._open(self.game.id)

    async def action_menu(self) -> None:
        while self.screen is not self.menu:
            await self.pop_screen()

    def on_menu_chosen(self, chosen: Menu.Chosen) -> None:
        if self.screen is self.menu:
            self._open(chosen.game.id, replay=chosen.game.over)

    def on_table_screen_finished(self, finished: TableScreen.Finished) -> None:
        async def answered(answer: str | None) -> None:
            await self.action_menu()
            if answer:
                self._open(view.game, answer == "replay", answer == "again")

        view = finished.view
        self.finished.append(view)
        self.push_screen(GameOver(view), answered)

    def _open(self, id: str, replay: bool = False, again: bool = False) -> None:
        host = self.host
        screen: Screen[None] | Sheet
        try:
            game = host.load(id)
            if replay:
                screen = ReplayScreen(
                    list(host.store.read(game.id)), host.plugins, None, True, None
                )
            else:
                if again:
                    game = host.start(game.variant, game.names, host.view(game, None).options)
                pace = settings.PACES[settings.load(host.store).pace]
                self.game, screen = game, TableScreen(host, game, pace)
        except (Refusal, StoreError) as error:
            screen = Sheet("That cannot be done", str(error), {"": "Back"})
        self.push_screen(screen)
