"""One variant as the engine holds it: its description, its options and its hooks."""
