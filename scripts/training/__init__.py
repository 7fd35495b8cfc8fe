"""Self-play training of the experts' networks; docs/experts.md gives the commands."""
