"""What line mode and the full-screen terminal share: a session at one screen, and plain text."""
