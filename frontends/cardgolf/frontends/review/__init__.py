"""Judging moves for people: hints, the review and Practice."""
