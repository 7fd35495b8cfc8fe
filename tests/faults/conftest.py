import re
import signal

import pytest
from click.testing import CliRunner
from stores import SECONDS, location, store  # noqa: F401

from cardgolf.frontends.cli import cardgolf


class Hang(BaseException):
    """Not an `Exception`, so that the code under test cannot turn it into a refusal."""


@pytest.fixture(autouse=True)
def bounded():
    def hang(*_):
        raise Hang

    before = signal.signal(signal.SIGALRM, hang)
    signal.alarm(5 * SECONDS)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, before)


@pytest.fixture(scope="session")
def run():
    """Run a command, which must end in a result or a refusal that was meant."""

    def run(*arguments, input=None):
        debug = {"CARDGOLF_DEBUG": ""}
        result = CliRunner().invoke(cardgolf, list(map(str, arguments)), input, debug, False)
        assert not re.search(r"The command \S+ failed", result.stderr), result.stderr
        assert result.exit_code in (0, 1) or (result.exit_code == 2 and result.stderr)
        return result

    return run
