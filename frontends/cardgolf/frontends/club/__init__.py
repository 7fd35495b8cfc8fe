"""Visitors, seats, tables, clocks, ratings and coins, with no socket and no thread.

`routing` answers any adapter that can hand over a method, a path, headers and a body.
"""
