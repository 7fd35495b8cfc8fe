"""The built-in games, and the bots that know them."""
