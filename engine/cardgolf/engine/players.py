"""Who sits in a seat. Events store a player as text: a name, `bot:NAME`, or null."""

import unicodedata

from attrs import frozen

from cardgolf.engine.language import say
from cardgolf.engine.refusals import Refusal, quoted

MAX_NAME = 40
_BOT = "bot:"
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@frozen
class Player:
    """A person, a bot, or nobody yet."""

    name: str | None
    """The player as events, requests and flags spell it."""

    @classmethod
    def of_bot(cls, bot: str) -> "Player":
        """From a bot's name, which people write with or without its prefix."""
        return cls(_BOT + (cls.typed(bot).bot or bot))

    @classmethod
    def typed(cls, text: str | None) -> "Player":
        """From what a person typed, in which `Bot:` and ` bot:` name a bot too."""
        kind, colon, bot = (text or "").strip().partition(":")
        return cls(_BOT + bot if kind.lower() + colon == _BOT else text)

    @property
    def bot(self) -> str | None:
        """The bot's own name, such as `medium`, if this is a bot."""
        return self.name[len(_BOT) :] if self.name and self.name.startswith(_BOT) else None

    @property
    def is_person(self) -> bool:
        return self.name is not None and self.bot is None


def checked_name(name: str) -> str:
    name = name.strip()
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(
            "bad_request",
            say("A name has 1 to {most} characters, not {found}.", most=MAX_NAME, found=len(name)),
        )
    if any(
        unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") or c in _TEXT_DIRECTION for c in name
    ):
        raise Refusal(
            "bad_request", say("The name {name} holds a control character.", name=quoted(name))
        )
    if all(unicodedata.category(c) in ("Cf", "Zs", "Mn") for c in name):
        raise Refusal(
            "bad_request", say("The name {name} has nothing that shows.", name=quoted(name))
        )
    return name
