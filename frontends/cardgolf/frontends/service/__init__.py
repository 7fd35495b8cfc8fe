"""The operations that the pipe and HTTP share. docs/protocol.md specifies them."""

VERSION = 1
MAX_REQUEST = 64 * 1024
