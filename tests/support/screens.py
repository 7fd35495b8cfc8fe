"""A person at the full-screen terminal. Every wait is for a condition, never for a time."""

import asyncio
import functools
import time
from contextlib import asynccontextmanager

from cardgolf.frontends.club import settings
from cardgolf.frontends.terminal.app import PlayApp
from cardgolf.frontends.terminal.table import GameOver, TableScreen
from cardgolf.frontends.terminal.tapping import path


def piloted(test):
    """Run an `async def` test."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


@asynccontextmanager
async def opened(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        yield Person(pilot)


@asynccontextmanager
async def seated(host, game, size=(80, 24), pace="instant"):
    """At `game`, or with None at the menu."""
    settings.change(host.store, host.plugins, "pace", pace)
    async with opened(PlayApp(host, game), size) as person:
        await person.sees("Round" if game else "Opponents")
        yield person


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self._settle()

    async def click(self, x, y, times=1):
        await self.pilot.click(offset=(x, y), times=times)
        await self._settle()

    async def _settle(self):
        """Each pause lets an event make one hop: app, widget, its parents, and the app again."""
        for _ in range(6):
            await self.pilot.pause(0)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def table(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, TableScreen))

    async def until(self, condition):
        patience = time.monotonic() + 120
        while not condition():
            assert self.app.is_running and time.monotonic() < patience, self.screen
            await asyncio.sleep(0.005)

    async def sees(self, text):
        await self.until(lambda: text in self.screen)

    async def choose(self, entry):
        """Go down the list in front to the entry that starts so, and press Enter."""

        def found():
            options = getattr(self.app.focused, "options", ())
            return [n for n, option in enumerate(options) if str(option.prompt).startswith(entry)]

        await self.until(found)
        steps = found()[0] - self.app.focused.highlighted
        await self.press(*["down"] * steps, *["up"] * -steps, "enter")

    async def type(self, text):
        await self.until(lambda: hasattr(self.app.focused, "value"))
        await self.press("ctrl+e", "ctrl+u", *text, "enter")

    async def turn(self):
        """Go past showdowns and curtains to the next view with a move, or None at the end."""

        def wanted():
            session = self.table.session
            return session.to_move or session.at_showdown or session.curtain is not None

        while True:
            await self.until(lambda: isinstance(self.app.screen, GameOver) or wanted())
            if isinstance(self.app.screen, GameOver):
                return None
            assert not self.table.cramped
            if self.table.session.to_move:
                return self.table.session.view
            await self.press("enter")

    async def play(self, move, mouse=False):
        table, view = self.table, self.table.session.view
        offer = next(offer for offer in view.offers if offer.move == move)
        for spot in *path(offer), move:
            if table.host.load(view.game).version > view.version:
                break
            if mouse:
                place = table.canvas.picture.spots[spot]
                await self.click(place.x + 1, place.y + place.height // 2)
                continue
            for _ in table.tapping.card_zones:
                if spot not in table.tapping.keys:
                    await self.press("tab")
            await self.press(table.tapping.keys[spot])
        assert table.host.load(view.game, view.version + 1).last_move == move
