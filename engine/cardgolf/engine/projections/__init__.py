"""All that is worked out from the log: a game's state, its views and its results."""
