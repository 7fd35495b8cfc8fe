"""The app on uvicorn."""

import asyncio
import re
import socket
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from cardgolf.engine.games import Host
from cardgolf.frontends.web.server.app import Api, create_app
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.stream import first_of

UNREAD_SECONDS = 60
_IDLE_SECONDS = 130
"""A proxy must be the first to close, or it may send a move as we do. Caddy waits two minutes."""
_MAX_HEAD = 64 * 1024
_MAX_PIPELINED = 32
_UPGRADE = re.compile(rb"\n[Uu](?i:pgrade):")


class Server(uvicorn.Server):
    def __init__(self, host: Host, policy: Policy) -> None:
        self.api = Api(host, policy)
        config = uvicorn.Config(
            create_app(self.api, policy),
            lifespan="off",
            http=_Connection,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=policy.proxied,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def main_loop(self) -> None:
        await first_of(super().main_loop(), self.api.run_clocks())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.api.close()  # or uvicorn would wait for streams that never end
        await super().shutdown(sockets)
        self.api.threads.close()


class _Connection(HttpToolsProtocol):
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

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = self.loop.call_later(UNREAD_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._deadline:
            self._deadline.cancel()
