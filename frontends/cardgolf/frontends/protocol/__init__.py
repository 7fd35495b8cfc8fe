"""Requests, replies and how each is carried out, for the pipe and HTTP alike."""

VERSION = 1
MAX_REQUEST = 64 * 1024
