"""Playing well, and judging play: bots, hints, the review and the arena."""
