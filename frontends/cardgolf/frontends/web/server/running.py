"""The app on uvicorn."""

import socket

import uvicorn

from cardgolf.frontends.web.server.app import create_app
from cardgolf.frontends.web.server.club import Club


class Server(uvicorn.Server):
    def __init__(self, club: Club) -> None:
        self._club = club
        config = uvicorn.Config(
            create_app(club),
            lifespan="off",
            http="h11",  # httptools, if installed, would take headers of any size
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=club.policy.proxied,
            timeout_keep_alive=15,  # uvicorn's timer holds a closed connection's memory this long
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._club.close()  # or uvicorn would wait for streams that never end
        await super().shutdown(sockets)
