"""One connection to the server."""

import asyncio
import re
import socket
from contextlib import suppress

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

UNREAD_SECONDS = 60
_MAX_HEAD = 64 * 1024
_MAX_PIPELINED = 32
_UPGRADE = re.compile(rb"\n[Uu](?i:pgrade):")


class Connection(HttpToolsProtocol):
    """uvicorn's quick protocol, with the limits that it lacks.

    One that is not read is dropped. To close it would wait until all that is queued is read.
    """

    _deadline: asyncio.TimerHandle | None = None
    _head = 0
    """Bytes received since a request's head, or any of its body, was last passed on."""
    _unanswered: tuple[RequestResponseCycle, ...] = ()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(AttributeError, OSError):  # Linux can do the same for its own buffers
            option = socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(1000 * UNREAD_SECONDS)
            transport.get_extra_info("socket").setsockopt(*option)

    def data_received(self, data: bytes) -> None:
        self._head += len(data)
        # The parser would drop the body of a request that offers HTTP/2, as Java's clients do.
        super().data_received(_UPGRADE.sub(b"\nIgnored:", data))
        if self._head > _MAX_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers may be 64 KiB at most.")

    def on_headers_complete(self) -> None:
        if len(self.url) + sum(len(name) + len(value) for name, value in self.headers) > _MAX_HEAD:
            raise ValueError("the headers are too long")
        earlier = [cycle for cycle in self._unanswered if not cycle.response_complete]
        if len(earlier) >= _MAX_PIPELINED:
            raise ValueError("too many requests at once")  # uvicorn answers 400, and hangs up
        super().on_headers_complete()
        self._head, self._unanswered = 0, (*earlier, self.cycle)

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self._head = 0

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for cycle in self._unanswered:  # uvicorn tells only the last of them
            cycle.disconnected = True
            cycle.message_event.set()
        for timer in self.timeout_keep_alive_task, self._deadline:
            if timer:  # or it would hold this connection's memory until it ran out
                timer.cancel()

    def shutdown(self) -> None:
        self.app_state["stop"]()  # or uvicorn would wait for streams that never end
        super().shutdown()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()
