"""People in the system's Chromium, at a real server on loopback. A console error fails a test."""

from contextlib import ExitStack

import pytest
from people import SIZES, Person, chromium
from serving import Served


# Not for the whole session: Playwright's event loop would be in the way of other tests' own.
@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("fonts")) as launched:
        yield launched


@pytest.fixture
def installed(plugins):
    """The server's plugins. A test that wants others parametrizes this."""
    return plugins


@pytest.fixture
def server(tmp_path, installed, monkeypatch):
    # A page hears only with a ping that a test has moved the clock.
    monkeypatch.setattr("cardgolf.frontends.web.server.stream.PING_SECONDS", 2)
    with Served(tmp_path / "page.db", installed, names=frozenset({"table.test"})) as served:
        yield served


@pytest.fixture
def person(browser, server):
    """Make a visitor who plays `thumb` at once, in short games unless `settings` is None."""
    people = []
    short = {"golf4.rounds": "2", "golf4.turn_limit": "2", "pace": "instant", "bot": "thumb"}

    def arrive(size="phone", settings=(), **options):
        width, height = SIZES.get(size, size)
        options = {"reduced_motion": "reduce", "locale": "en-GB"} | options
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        people.append(Person(contexts.enter_context(context), server.url))
        if settings is not None:
            people[-1].prefer(short | dict(settings))
        return people[-1]

    with ExitStack() as contexts:
        yield arrive
    assert [error for each in people for error in each.errors] == []
