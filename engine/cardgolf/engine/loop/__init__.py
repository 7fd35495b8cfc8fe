"""The event loop: requests become events, bots take their turns, and subscribers hear of both."""
