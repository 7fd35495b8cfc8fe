"""How the engine says no."""

from typing import Literal

from cardgolf.engine.language import ENGLISH, Language, Phrase

Code = Literal[
    "bad_request",
    "unknown_variant",
    "unknown_bot",
    "forbidden",
    "unknown_game",
    "game_over",
    "stale_version",
    "not_your_turn",
    "illegal_move",
    "too_large",
    "too_many",
    "plugin_error",
    "store_error",
    "busy",
]

_SEATS = [f"seat {seat}" for seat in range(12)]  # a refusal knows no names

PLUGIN_FAILURES = (Exception, SystemExit)
"""What is blamed on a plugin. One that calls `sys.exit` must not end the program."""


class Refusal(Exception):
    """Something was asked that cannot be done, and nothing has changed.

    `message` is safe to show to any seat. `detail` holds a plugin's own words, which may name a
    hidden card, so it is only for whoever holds the store; `str()` gives both.
    """

    def __init__(self, code: Code, message: Phrase | str, detail: str = "") -> None:
        self.code, self.message, self.detail = code, ENGLISH(message, _SEATS), detail
        self._phrase = message
        super().__init__(code, self.message, detail)

    def translated(self, language: Language) -> str:
        """`message` in the reader's language."""
        return language(self._phrase, _SEATS)

    def __str__(self) -> str:
        return f"{self.message} {self.detail}".rstrip()


def blame(message: Phrase, error: BaseException) -> Refusal:
    """The refusal for an `error` that a plugin raised. `message` names the culprit."""
    cause, trace, where = f"{type(error).__name__}: {error}", error.__traceback__, ""
    while trace:
        frame, line, trace = trace.tb_frame, trace.tb_lineno, trace.tb_next
        module = frame.f_globals.get("__name__", "")
        if not module.startswith("cardgolf.engine"):
            where = f" (in {module}.{frame.f_code.co_name}, line {line})"
        elif not trace and isinstance(error, KeyError) and module.endswith(("table", "knowledge")):
            cause = (
                f"There is no zone {quoted(error.args[0])}: is it declared, and indexed by seat?"
            )
    return Refusal("plugin_error", message, " ".join(cause.split()) + where)


def quoted(text: object) -> str:
    """Outside input as a message shows it: short, and with no control characters."""
    shown = repr(text)
    return shown if len(shown) <= 60 else f"{shown[:57]}..."
