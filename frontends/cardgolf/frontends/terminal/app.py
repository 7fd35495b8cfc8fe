"""The application: which screen comes after which."""

from textual.screen import Screen

from cardgolf.engine import Refusal
from cardgolf.engine.games import Game, Host, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club import settings
from cardgolf.frontends.languages import language
from cardgolf.frontends.terminal.menu import Menu
from cardgolf.frontends.terminal.pages import Cardgolf, Sheet, refused
from cardgolf.frontends.terminal.replaying import ReplayScreen
from cardgolf.frontends.terminal.table import GameOver, TableScreen


class ReplayApp(Cardgolf):
    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__(replay.language)
        self.replay = replay

    def on_mount(self) -> None:
        self.push_screen(self.replay)

    def action_menu(self) -> None:
        self.exit()


class PlayApp(Cardgolf):
    def __init__(self, host: Host, game: Game | None) -> None:
        super().__init__(language(settings.load(host.store).language))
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
        self.push_screen(GameOver(view, self.language), answered)

    def _open(self, id: str, replay: bool = False, again: bool = False) -> None:
        host = self.host
        screen: Screen[None] | Sheet
        try:
            game = host.load(id)
            if replay:
                events, spoken = (
                    list(host.store.read(id)),
                    host.language(game.variant, self.language),
                )
                screen = ReplayScreen(events, host.plugins, spoken, None, True, None)
            else:
                if again:
                    game = host.start(game.variant, game.names, host.view(game, None).options)
                pace = settings.PACES[settings.load(host.store).pace]
                self.game, screen = game, TableScreen(host, game, self.language, pace)
        except (Refusal, StoreError) as error:
            screen = refused(error, self.language)
        self.push_screen(screen)
