"""The protocol on standard streams: one JSON object a line. It trusts its caller."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host, View
from cardgolf.eventstore import StoreError
from cardgolf.frontends.service import MAX_REQUEST
from cardgolf.frontends.service.operations import Operations
from cardgolf.frontends.service.replies import Reply, dumps, explained
from cardgolf.frontends.service.requests import Watch, read_object, read_request


def serve(host: Host, requests: BinaryIO, replies: BinaryIO) -> None:
    operations, writing = Operations(host, trusted=True), threading.RLock()
    watches: dict[Watch, Callable[[], None]] = {}

    def write(line: str) -> None:
        with writing:
            replies.write(f"{line}\n".encode())
            replies.flush()

    def show(view: View) -> None:
        write(dumps({"view": view}, watch=view.game))

    def warn(error: Exception) -> None:
        print(error, file=sys.stderr)

    try:
        for line in _lines(requests):
            echo = {}
            try:
                fields = read_object(line)
                echo = {"id": fields.pop("id")} if "id" in fields else {}
                request = read_request(fields.pop("op", None), fields)
                reply = operations.perform(request)
                with writing:  # a watch's first change must not overtake this reply
                    if isinstance(request, Watch) and reply.view and request not in watches:
                        since = host.load(request.game, reply.view.version)
                        watches[request] = host.subscribe(since, request.seat, show, warn=warn)
                    write(dumps(reply, **echo))
            except (Refusal, StoreError) as error:
                write(dumps(Reply(False, explained(error, trusted=True)), **echo or _id(line)))
    finally:
        for stop in watches.values():
            stop()


def _id(line: bytes) -> dict[str, Any]:
    """The `id` of a request that was refused unread, if a lenient reader can find a plain one."""
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        if isinstance(id := json.loads(line)["id"], str | int):
            return {"id": id}
    return {}


def _lines(requests: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of one past the limit, only enough is kept to refuse it."""
    while line := requests.readline(MAX_REQUEST + 3):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = requests.readline(MAX_REQUEST)
        if line.strip() or len(line) > MAX_REQUEST:
            yield line.rstrip(b"\r\n")
