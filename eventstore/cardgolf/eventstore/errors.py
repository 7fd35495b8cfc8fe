"""How a store says no."""


class StoreError(Exception):
    """The store cannot be used. The message is one sentence that names it and the cause."""


class Conflict(Exception):
    """The stream was not at the expected version, so nothing was appended."""
