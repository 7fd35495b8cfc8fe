"""The app on uvicorn, in this process or in several."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from cardgolf.engine import Plugins
from cardgolf.engine.loop.bot_runner import on_a_timer
from cardgolf.engine.workers import end_with_parent
from cardgolf.frontends.web.server.api import Api
from cardgolf.frontends.web.server.app import create_app
from cardgolf.frontends.web.server.connection import Connection
from cardgolf.frontends.web.server.limits import Limits
from cardgolf.frontends.web.server.log import start_log
from cardgolf.frontends.web.server.policy import Policy

_IDLE_SECONDS = 130
"""A proxy must be the first to close, or it may send a move as we do. Caddy waits two minutes."""


def serve(
    location: str,
    plugins: Plugins,
    policy: Policy,
    listener: socket.socket,
    greet: Callable[[], None],
) -> None:
    """Until a signal. uvicorn raises it again, and to die of it would leave the store open."""
    for name in "SIGTERM", "SIGBREAK":  # the second is Windows's
        if number := getattr(signal, name, None):
            signal.signal(number, signal.default_int_handler)
    config = configured(partial(_app, location, plugins, policy, Limits(policy)), policy)
    with suppress(KeyboardInterrupt):
        greet()
        if policy.workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])
    # Python would wait for ever for a thread that is stuck in a plugin's hook.
    on_a_timer(5, partial(os._exit, 0))


def configured(make_app: Callable[[], ASGIApp], policy: Policy) -> uvicorn.Config:
    return uvicorn.Config(
        make_app,
        factory=True,
        workers=policy.workers,
        lifespan="on",
        http=Connection,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=policy.proxied,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=3,
    )


def _app(location: str, plugins: Plugins, policy: Policy, limits: Limits) -> ASGIApp:
    """Each process that answers requests makes its own."""
    start_log()
    end_with_parent()
    app = create_app(Api(location, plugins, policy, limits), policy)
    _tune_process()
    return app


def _tune_process() -> None:
    gc.freeze()  # or each full collection walks every library, while all the games wait
    # A pause grows with all that was made since the last of its kind, so the middle generation is
    # looked at sooner than usual. A full collection stops every game, and seldom finds anything.
    gc.set_threshold(2000, 2, 400)
    sys.setswitchinterval(0.0005)  # each read of the store would wait 5 ms for a slow hook
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)  # a stream is an open file
        with suppress(ValueError, OSError):
            most = 10240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
