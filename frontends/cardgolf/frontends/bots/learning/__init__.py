"""Learning any game by self-play, and the weights that come of it."""
