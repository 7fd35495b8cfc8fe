"""Checking records, and moving them in and out of a store."""
