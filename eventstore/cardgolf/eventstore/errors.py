"""How a store says no."""


class StoreError(Exception):
    """The store cannot be used. The message is one sentence that names it and the cause."""


class NoSuchStore(StoreError):
    """There is no store at a place where one was to be opened, and not created."""

    def __str__(self) -> str:
        return f"There is no such store: {self.args[0]} does not exist."


class Damaged(StoreError):
    """What was asked for cannot be read, now or later. Other parts of the store may be sound."""


class InDoubt(StoreError):
    """The store failed in the middle of an append, which is now there whole or not at all.

    After any other error from an append, nothing was stored.
    """

    def __str__(self) -> str:
        return (
            f"The store {self.args[0]} failed while saving, so the change may or may not be there;"
            " look before you make it again."
        )


class Conflict(Exception):
    """The stream was not at the expected version, so nothing was appended."""
