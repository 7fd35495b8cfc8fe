"""The menu: which game, against whom, by which rules; games to go back to; the settings."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center
from textual.content import Content
from textual.message import Message
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from cardgolf.engine import JOKER, Refusal
from cardgolf.engine.games import Game, Host, Summary, checked_name, games
from cardgolf.engine.players import Player
from cardgolf.eventstore import StoreError
from cardgolf.frontends.console.text import columns, spelled
from cardgolf.frontends.installed import VariantInfo, variant_info, variant_infos
from cardgolf.frontends.service import settings as preferences
from cardgolf.frontends.terminal import sheets
from cardgolf.frontends.terminal.cards import CLOTH, GOLD, MEDIUM, CardPainter
from cardgolf.frontends.terminal.pages import Page, Sheet
from cardgolf.frontends.terminal.picture import Picture, above, beside, caption, shortened

_LISTED = 100
Choices = Mapping[str, str] | None


class Menu(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", "Quit")]

    class Chosen(Message):
        def __init__(self, game: Game) -> None:
            super().__init__()
            self.game = game

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.settings = host, preferences.load(host.store)
        self.rivals: list[str] = []
        """The other seats, once the player has set them; until then the settings decide."""
        self.entries = OptionList()

    def compose(self) -> ComposeResult:
        yield self.canvas
        yield Center(self.entries)
        yield Footer(compact=True)

    def paint(self, width: int, height: int) -> Picture | None:
        painter = CardPainter(not self.app.no_color)
        fan = beside([painter.card(face, MEDIUM) for face in (None, "KH", "AS", JOKER, None)], 1)
        title = caption("C A R D G O L F", f"bold {GOLD}")
        head = above([fan, title], 1) if height >= 7 else title
        frame = Picture()
        for y in range(height):
            frame.write(0, y, " " * width, f"on {CLOTH}")
        return frame.paste((width - head.width) // 2, max(height - head.height - 1, 0), head)

    def on_screen_resume(self) -> None:
        self._list()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active and not self.cramped:
            self._open(str(event.option.id))

    @property
    def info(self) -> VariantInfo:
        plugins, liked = self.host.plugins, self.settings.game
        fallback = next(iter(plugins.variants), liked)
        return variant_info(plugins, liked if liked in plugins.variants else fallback)

    @property
    def house(self) -> Mapping[str, object]:
        return self.settings.rules.get(self.info.name, {})

    @property
    def seats(self) -> list[str]:
        """The players, made to suit the game that is chosen."""
        info = self.info
        bots = [_bot(name) for name in (self.settings.bot, *info.bots) if name in info.bots]
        rivals = [bots[0] if Player(r).bot and r not in bots else r for r in self.rivals]
        rivals += bots[:1] * (info.min_players - 1 - len(rivals))
        return [self.settings.name, *rivals][: info.max_players]

    def _list(self) -> None:
        house = " ".join(f"{key}={spelled(value)}" for key, value in self.house.items())
        rows = {
            "play": ("Play", ""),
            "game": ("Game", self.info.title),
            "rivals": ("Opponents", ", ".join(map(_called, self.seats[1:])) or "none"),
            "house": ("House rules", house or "none"),
            "rules": ("How to play", ""),
            "resume": ("Resume a game", ""),
            "replay": ("Replay a game", ""),
            "settings": ("Settings", f"{self.settings.name}, {self.settings.pace} pace"),
            "quit": ("Quit", ""),
        }
        at = self.entries.highlighted or 0
        self.entries.set_options(
            Option(Content(f"{title:<15}{shortened(value, 29)}"), key)
            for key, (title, value) in rows.items()
        )
        self.entries.highlighted = at

    @work(exclusive=True)
    async def _open(self, entry: str) -> None:
        try:
            match entry:
                case "play":
                    game = self.host.start(self.info.name, self.seats, self.house)
                    self.post_message(self.Chosen(game))
                case "game":
                    await self._choose_game()
                case "rivals":
                    await self._choose_rivals()
                case "house":
                    await self._choose_house_rules()
                case "rules":
                    options = self.host.plugins.rules(self.info.name, None, self.house).options
                    values = {o.name: getattr(options, o.name) for o in self.info.options}
                    self.app.push_screen(sheets.rules(self.host.plugins, self.info.name, values))
                case "resume" | "replay":
                    await self._choose_stored(over=entry == "replay")
                case "settings":
                    await self._choose_settings()
                case "quit":
                    self.app.exit()
        except (Refusal, StoreError) as error:
            await self._ask("That cannot be done", str(error), {"": "Back"})
        self._list()

    async def _ask(
        self, title: str, body: str = "", choices: Choices = None, value: str | None = None
    ) -> str | None:
        return await self.app.push_screen_wait(Sheet(title, body, choices, value))

    async def _ask_until(
        self, accept: Callable[[str], str], title: str, body: str, choices: Choices, value: str
    ) -> str | None:
        """Ask until `accept` refuses nothing, or the player gives up."""
        while (answer := await self._ask(title, body, choices, value)) is not None:
            try:
                return accept(answer)
            except Refusal as refusal:
                body, value = str(refusal), answer
        return None

    def _set(self, key: str, value: str) -> str:
        self.settings = preferences.change(self.host.store, self.host.plugins, key, value)
        return value

    async def _choose_game(self) -> None:
        infos = variant_infos(self.host.plugins)
        rows = [(info.title, f"{info.min_players} to {info.max_players} players") for info in infos]
        choices = dict(zip([info.name for info in infos], columns(rows, left=2), strict=True))
        problems = "\n".join(self.host.plugins.problems.values())
        await self._ask_until(partial(self._set, "game"), "Game", problems, choices, self.info.name)

    async def _choose_rivals(self) -> None:
        picked: str | None = None
        while True:
            info, rivals = self.info, self.seats[1:]
            choices = {str(n): _called(rival) for n, rival in enumerate(rivals)}
            if len(rivals) + 1 < info.max_players:
                choices["add"] = "Add an opponent"
            picked = await self._ask("Opponents", "", choices | {"": "Done"}, picked)
            if not picked:
                return
            at = len(rivals) if picked == "add" else int(picked)
            kinds = {bot: _called(bot) for bot in map(_bot, info.bots)}
            kinds["friend"] = "A friend at this keyboard"
            if picked != "add" and len(rivals) >= info.min_players:
                kinds["nobody"] = "Nobody"
            now = [*rivals, _bot(self.settings.bot)][at]
            kind = await self._ask("Who plays?", "", kinds, now if now in kinds else "friend")
            if kind == "friend":
                name = "Friend" if now in kinds else now
                kind = await self._ask_until(checked_name, "Your friend's name", "", None, name)
            elif kind == "nobody":
                kind = ""
            if kind is not None:
                self.rivals = rivals[:at] + [kind] * bool(kind) + rivals[at + 1 :]

    async def _choose_house_rules(self) -> None:
        info, picked = self.info, None
        while True:
            options = self.host.plugins.rules(info.name, None, self.house).options
            now = {option.name: spelled(getattr(options, option.name)) for option in info.options}
            rows = columns([(o.help, now[o.name]) for o in info.options])
            choices = dict(zip(now, rows, strict=True))
            choices |= {f"={name}": f"Use the {name} rules" for name in info.presets}
            choices |= {"=": "Use the standard rules", "": "Done"}
            if not (picked := await self._ask(f"House rules: {info.title}", "", choices, picked)):
                return
            if picked.startswith("="):
                changes = dict.fromkeys(self.house, "default") | info.presets.get(picked[1:], {})
                for key, value in changes.items():
                    self._set(f"{info.name}.{key}", spelled(value))
                continue
            option = next(option for option in info.options if option.name == picked)
            listed = ("true", "false") if option.type == "bool" else option.choices
            body = f"It is {option.allowed}; the standard is {spelled(option.default)}."
            values = {value: value for value in listed} or None
            change = partial(self._set, f"{info.name}.{picked}")
            await self._ask_until(change, option.help, body, values, now[picked])

    async def _choose_settings(self) -> None:
        titles = {"name": "Your name", "bot": "Your usual opponent", "pace": "The bots' pace"}
        listed = {"bot": list(self.host.plugins.bots()), "pace": list(preferences.PACES)}
        key: str | None = None
        while True:
            rows = [(title, getattr(self.settings, key)) for key, title in titles.items()]
            choices = dict(zip(titles, columns(rows, left=2), strict=True)) | {"": "Done"}
            if not (key := await self._ask("Settings", "", choices, key)):
                return
            values = {value: value for value in listed.get(key, ())} or None
            now = getattr(self.settings, key)
            await self._ask_until(partial(self._set, key), titles[key], "", values, now)

    async def _choose_stored(self, over: bool) -> None:
        found = list(islice(games(self.host.store, over=over), _LISTED))
        title = "Finished games" if over else "Unfinished games"
        if not found:
            await self._ask(title, "There are none.", {"": "Back"})
            return
        rows = columns([_described(game) for game in found], left=4)
        choices = dict(zip([game.game for game in found], rows, strict=True))
        if picked := await self._ask(title, "", choices):
            self.post_message(self.Chosen(self.host.load(picked)))


def _bot(name: str) -> str:
    return str(Player.of_bot(name).name)


def _called(name: str | None) -> str:
    return f"{bot.capitalize()} bot" if (bot := Player(name).bot) else name or "Open seat"


def _described(game: Summary) -> tuple[str, ...]:
    winners = ", ".join(_called(game.seats[seat]) for seat in game.winners)
    state = f"{shortened(winners, 12)} won" if game.over else f"round {game.round}"
    players = shortened(", ".join(map(_called, game.seats)), 22)
    return game.time[:10], shortened(game.title, 15), players, state
