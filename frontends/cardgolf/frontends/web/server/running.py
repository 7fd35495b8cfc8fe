"""The app on uvicorn."""

import asyncio
import socket
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from cardgolf.engine.games import Host
from cardgolf.frontends.web.server.app import Api, create_app
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.stream import first_of

UNREAD_SECONDS = 60
_IDLE_SECONDS = 130
"""A proxy must be the first to close, or it may send a move as we do. Caddy waits two minutes."""


class Server(uvicorn.Server):
    def __init__(self, host: Host, policy: Policy) -> None:
        self.api = Api(host, policy)
        config = uvicorn.Config(
            create_app(self.api, policy),
            lifespan="off",
            http=_Connection,  # httptools, if installed, would take headers of any size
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


class _Connection(H11Protocol):
    """One that is not read is dropped. To close it would wait until all that is queued is read."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        with suppress(AttributeError, OSError):  # Linux can do the same for its own buffers
            option = socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(1000 * UNREAD_SECONDS)
            transport.get_extra_info("socket").setsockopt(*option)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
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
