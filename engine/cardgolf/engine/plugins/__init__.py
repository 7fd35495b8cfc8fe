"""What a plugin can supply, and how plugins are found."""
