"""A real server on a loopback port, in this process, with a clock that a test can move."""

import threading
import time

import uvicorn

from cardgolf.engine import Plugins
from cardgolf.frontends.web.server import network
from cardgolf.frontends.web.server.api import Api
from cardgolf.frontends.web.server.app import create_app
from cardgolf.frontends.web.server.limits import Limits
from cardgolf.frontends.web.server.policy import Policy
from cardgolf.frontends.web.server.running import configured


class Served:
    """`policy` takes the fields of `Policy`. A restart keeps only the port and the store.

    Bots think in worker processes, so any extra plugin that a bot needs must be a module.
    """

    def __init__(self, db, plugins=None, **policy):
        self._db, self._plugins = db, plugins or Plugins()
        self._policy = Policy(**{"patience": 120, "rate": 5000, "clock": self.now} | policy)
        self._ahead, self._port, self._thread = 0, 0, None

    def now(self):
        return time.time() + self._ahead

    def advance(self, seconds):
        self._ahead += seconds

    def start(self):
        listener = network.listen("127.0.0.1", self._port)
        self._port = listener.getsockname()[1]
        self.url = network.url("127.0.0.1", self._port)
        policy = self._policy
        self.api = Api(str(self._db), self._plugins, policy, Limits(policy))
        self.host = self.api.host
        self._server = uvicorn.Server(configured(lambda: create_app(self.api, policy), policy))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while not self._server.started and self._thread.is_alive():
            time.sleep(0.005)
        return self

    def stop(self):
        if self._thread:
            self._server.should_exit = True
            self._thread.join()
            self._thread = None

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
