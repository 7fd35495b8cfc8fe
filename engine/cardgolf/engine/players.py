"""Who sits in a seat. Events store a player as text: a name, `bot:NAME`, or null."""

from attrs import frozen

_BOT = "bot:"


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

    @property
    def is_open(self) -> bool:
        return self.name is None
