"""The menu: which game, against whom, by which rules; games to go back to; the settings."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center
from textual.content import Content
from textual.message import Message
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from cardgolf.engine import JOKER, OptionInfo, Phrase, Refusal, say
from cardgolf.engine.games import Game, Host, Summary, checked_name, games
from cardgolf.engine.players import Player
from cardgolf.eventstore import StoreError
from cardgolf.frontends.club import settings as preferences
from cardgolf.frontends.club.seats import own_unfinished_games
from cardgolf.frontends.console.text import (
    assignments,
    columns,
    explained,
    grouped,
    player_range,
    spelled,
)
from cardgolf.frontends.installed import VariantInfo, variant_info, variant_infos
from cardgolf.frontends.languages import language
from cardgolf.frontends.terminal import sheets
from cardgolf.frontends.terminal.cards import CLOTH, GOLD, MEDIUM, CardPainter
from cardgolf.frontends.terminal.pages import Choices, Page, Sheet, key, refused
from cardgolf.frontends.terminal.picture import Picture, above, beside, caption, shortened

_LISTED = 100
_DONE = say("Done")
_LANGUAGES = {"en": "English", "fr": "Français", "uk": "Українська"}
_PACES = {
    "slow": say("Slow"),
    "normal": say("Normal"),
    "fast": say("Fast"),
    "instant": say("Instant"),
}


class Menu(Page):
    BINDINGS: ClassVar[list[BindingType]] = [key("q", "app.quit", say("Quit"))]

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
        name = liked if liked in plugins.variants else fallback
        return variant_info(plugins, name, self.app.language)

    @property
    def house(self) -> Mapping[str, object]:
        return self.settings.rules.get(self.info.name, {})

    @property
    def seats(self) -> list[str]:
        """The players, made to suit the game that is chosen."""
        info = self.info
        bots = [_bot(name) for name in (self.settings.bot, *info.bots) if name in info.bots]
        rivals = [bots[0] if Player(r).bot and r not in bots else r for r in self.rivals]
        fewest = info.min_players
        with suppress(Refusal):  # Play then says what is wrong with the house rules
            fewest = self.host.plugins.rules(info.name, None, self.house).players
        rivals += bots[:1] * (fewest - 1 - len(rivals))
        return [self.settings.name, *rivals][: info.max_players]

    def _list(self) -> None:
        settings, none = self.settings, say("None")
        rows: dict[str, tuple[Phrase, Phrase | str]] = {
            "play": (say("Play"), ""),
            "game": (say("Game"), self.info.title),
            "rivals": (say("Opponents"), ", ".join(map(self._called, self.seats[1:])) or none),
            "house": (say("House rules"), assignments(self.house) or none),
            "rules": (say("How to play"), ""),
            "resume": (say("Resume a game"), ""),
            "replay": (say("Replay a game"), ""),
            "settings": (say("Settings"), f"{settings.name}, {self._named('language')}"),
            "quit": (say("Quit"), ""),
        }
        cells = [(self.put(title), shortened(self.put(now), 25)) for title, now in rows.values()]
        at = self.entries.highlighted or 0
        self.entries.set_options(map(Option, map(Content, columns(cells, left=2)), rows))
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
                    plugins, spoken = self.host.plugins, self.app.language
                    self.app.push_screen(sheets.rules(plugins, self.info.name, values, spoken))
                case "resume" | "replay":
                    await self._choose_stored(over=entry == "replay")
                case "settings":
                    await self._choose_settings()
                case "quit":
                    self.app.exit()
        except (Refusal, StoreError) as error:
            await self.app.push_screen_wait(refused(error, self.app.language))
        self._list()

    async def _ask(
        self,
        title: Phrase | str,
        body: Phrase | str = "",
        choices: Choices = None,
        value: str | None = None,
    ) -> str | None:
        return await self.app.push_screen_wait(Sheet(title, body, choices, value))

    async def _ask_until(
        self,
        accept: Callable[[str], str],
        title: Phrase | str,
        body: Phrase | str,
        choices: Choices,
        value: str,
    ) -> str | None:
        """Ask until `accept` refuses nothing, or the player gives up."""
        while (answer := await self._ask(title, body, choices, value)) is not None:
            try:
                return accept(answer)
            except Refusal as refusal:
                body, value = explained(refusal, self.app.language), answer
        return None

    def _set(self, setting: str, value: str) -> str:
        self.settings = preferences.change(self.host.store, self.host.plugins, setting, value)
        return value

    async def _choose_game(self) -> None:
        infos = variant_infos(self.host.plugins, self.app.language)
        rows = [(info.title, player_range(info, self.app.language)) for info in infos]
        choices = dict(zip([info.name for info in infos], columns(rows, left=2), strict=True))
        problems = "\n".join(self.host.plugins.problems.values())
        await self._ask_until(
            partial(self._set, "game"), say("Game"), problems, choices, self.info.name
        )

    async def _choose_rivals(self) -> None:
        picked: str | None = None
        while True:
            info, rivals = self.info, self.seats[1:]
            choices: dict[str, Phrase | str] = {
                str(n): self._called(r) for n, r in enumerate(rivals)
            }
            if len(rivals) + 1 < info.max_players:
                choices["add"] = say("Add an opponent")
            picked = await self._ask(say("Opponents"), "", choices | {"": _DONE}, picked)
            if not picked:
                return
            at = len(rivals) if picked == "add" else int(picked)
            kinds: dict[str, Phrase | str] = {b: self._called(b) for b in map(_bot, info.bots)}
            kinds["friend"] = say("A friend at this keyboard")
            if picked != "add" and len(rivals) >= info.min_players:
                kinds["nobody"] = say("Nobody")
            now = [*rivals, _bot(self.settings.bot)][at]
            kind = await self._ask(say("Who plays?"), "", kinds, now if now in kinds else "friend")
            if kind == "friend":
                name = self.put(say("Friend")) if now in kinds else now
                kind = await self._ask_until(
                    checked_name, say("Your friend's name"), "", None, name
                )
            elif kind == "nobody":
                kind = ""
            if kind is not None:
                self.rivals = rivals[:at] + [kind] * bool(kind) + rivals[at + 1 :]

    async def _choose_house_rules(self, group: str = "") -> None:
        """The options that most tables want, with each group of the others a step further."""
        info, picked = self.info, None
        groups = grouped(info)
        while True:
            values = self.host.plugins.rules(info.name, None, self.house).options
            now = {option.name: spelled(getattr(values, option.name)) for option in info.options}
            rows = columns([(shortened(o.help, 62), now[o.name]) for o in groups[group]])
            choices = dict[str, Phrase | str](
                zip((o.name for o in groups[group]), rows, strict=True)
            )
            if not group:
                for name, options in list(groups.items())[1:]:
                    changed = any(option.name in self.house for option in options)
                    choices[f">{name}"] = f"{name}…" + " ●" * changed
                choices |= {f"={p}": say("Use the {name} rules", name=p) for p in info.presets}
                choices["="] = say("Back to the standard rules")
            title = f"{group or self.put(say('House rules'))}: {info.title}"
            if not (picked := await self._ask(title, "", choices | {"": _DONE}, picked)):
                return
            if picked.startswith(">"):
                await self._choose_house_rules(picked[1:])
            elif picked.startswith("="):
                changes = dict.fromkeys(self.house, "default") | info.presets.get(picked[1:], {})
                for name, value in changes.items():
                    self._set(f"{info.name}.{name}", spelled(value))
            else:
                option = next(option for option in info.options if option.name == picked)
                await self._choose_option(option, now[picked])

    async def _choose_option(self, option: OptionInfo, now: str) -> None:
        listed = ("true", "false") if option.type == "bool" else map(str, option.choices)
        allowed, usual = option.allowed_in(self.app.language), spelled(option.default)
        body = say("It is {allowed}; the standard is {usual}.", allowed=allowed, usual=usual)
        change = partial(self._set, f"{self.info.name}.{option.name}")
        await self._ask_until(change, option.help, body, {value: value for value in listed}, now)

    async def _choose_settings(self) -> None:
        titles = {
            "name": say("Your name"),
            "bot": say("Your usual opponent"),
            "pace": say("Pace"),
            "language": say("Language"),
        }
        picked: str | None = None
        while True:
            rows = [(self.put(title), self._named(setting)) for setting, title in titles.items()]
            choices: Choices = {**dict(zip(titles, columns(rows, left=2), strict=True)), "": _DONE}
            if not (picked := await self._ask(say("Settings"), "", choices, picked)):
                return
            change, now = partial(self._set, picked), getattr(self.settings, picked)
            await self._ask_until(change, titles[picked], "", self._values(picked), now)
            self.app.language = language(self.settings.language)
            self.refresh_bindings()

    def _values(self, setting: str) -> Mapping[str, Phrase | str]:
        """What a setting can be, and what each value is called; nothing for a name."""
        if setting == "bot":
            return {bot: self._called(_bot(bot)) for bot in self.host.plugins.bots()}
        return _PACES if setting == "pace" else _LANGUAGES if setting == "language" else {}

    def _named(self, setting: str) -> str:
        value: str = getattr(self.settings, setting)
        return self.put(self._values(setting).get(value, value))

    async def _choose_stored(self, over: bool) -> None:
        store = self.host.store
        found = [*islice(games(store, over=True) if over else own_unfinished_games(store), _LISTED)]
        title = say("Finished games") if over else say("Unfinished games")
        if not found:
            await self._ask(title, say("There are none."), {"": say("Back")})
            return
        rows = columns([self._described(game) for game in found], left=4)
        choices = dict(zip([game.game for game in found], rows, strict=True))
        if picked := await self._ask(title, "", choices):
            self.post_message(self.Chosen(self.host.load(picked)))

    def _called(self, name: str | None) -> str:
        if bot := Player(name).bot:
            return self.put(say("{name} bot", name=say(bot.capitalize())))
        return name or self.put(say("Open seat"))

    def _described(self, game: Summary) -> tuple[str, ...]:
        winners = shortened(", ".join(self._called(game.players[s]) for s in game.winners), 12)
        state = f"★ {winners}" if game.over else self.put(say("Round {round}", round=game.round))
        players = shortened(", ".join(map(self._called, game.players)), 22)
        title = self.host.language(game.variant, self.app.language)(game.title)
        return game.time[:10], shortened(title, 15), players, state


def _bot(name: str) -> str:
    return str(Player.of_bot(name).name)
