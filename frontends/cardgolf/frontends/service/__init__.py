"""What a caller can do, as plain calls from a request to a reply, with no socket and no thread.

`operations` is what the pipe and HTTP share (docs/protocol.md). `routes` adds visitors, seats and
coins (docs/http.md), for any adapter that can hand over a method, a path, headers and a body.
"""

VERSION = 1
MAX_REQUEST = 64 * 1024
