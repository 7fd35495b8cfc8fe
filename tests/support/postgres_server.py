"""A real PostgreSQL of the tests' own, on a private socket. It never touches another server."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

PORT = 54329  # only part of the socket's name: the server listens on no address
PASSWORD = "hunter2-s3cret"


def postgres():
    """This process's server, started on first use. Skips the test if there can be none."""
    if reason := _missing():
        pytest.skip(reason)
    return _shared()


class Server:
    def __init__(self, fsync=False):
        self._fsync = fsync  # the tests kill processes, never the power
        # pytest's own folders are closed to other users, and too long a path for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="cardgolf-pg-"))
        self._names, self._process, self._user = count(), None, {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        (self.folder / "password").write_text(PASSWORD)
        (self.folder / "password").chmod(0o644)
        flags = "-D data -U cardgolf --pwfile password -A password -E UTF8 --locale C --no-sync"
        self.run("initdb", *flags.split(), cwd=self.folder, **self._user)
        self.start()

    def start(self):
        import psycopg

        settings = {
            "listen_addresses": "",
            "port": PORT,
            "unix_socket_directories": self.folder,
            "shared_buffers": "16MB",
            "fsync": self._fsync,
        }
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(
                [_programs() / "postgres", "-D", "data"]
                + [f"--{name}={value}" for name, value in settings.items()],
                cwd=self.folder,
                stdout=log,
                stderr=log,
                **self._user,
            )
        deadline = time.monotonic() + 120
        while True:
            try:
                return psycopg.connect(self.url("postgres")).close()
            except psycopg.OperationalError as error:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((self.folder / "log").read_text()) from error
                time.sleep(0.02)

    def stop(self):
        """As in a crash: no goodbyes and no checkpoint, so the next start has to recover."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        socket = quote(str(self.folder), safe="")
        return f"postgresql://cardgolf:{PASSWORD}@{socket}:{PORT}/{database}"

    def database(self, options=""):
        """The URL of a new, empty database."""
        name = f"test{next(self._names)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self.url(name)

    def schema(self):
        """The URL of a new, empty schema, which is far quicker to make than a database."""
        name = f"test{next(self._names)}"
        self.execute(f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}?options=-csearch_path%3D{name}"

    def execute(self, sql):
        import psycopg

        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def run(self, program, *arguments, **options):
        done = subprocess.run(
            [_programs() / program, *arguments], capture_output=True, text=True, **options
        )
        assert done.returncode == 0, done.stderr


@cache
def _shared():
    server = Server()
    atexit.register(server.remove)
    return server


@cache
def _programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).resolve().parent


def _missing():
    try:
        import psycopg_pool  # noqa: F401
    except ImportError:
        return "the `postgres` extra is not installed"
    return None if _programs() else "PostgreSQL is not installed (apt-get install postgresql)"
