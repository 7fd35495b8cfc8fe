"""A stored game's state, folded from its events with no plugin."""
