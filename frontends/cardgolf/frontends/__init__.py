"""The ways to play: command line, terminal, browser, pipe, PettingZoo and bots."""
