"""The protocol on standard streams: one JSON object a line. It trusts its caller."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from inspect import iscoroutine
from typing import Any, BinaryIO

from cardgolf.engine import Refusal
from cardgolf.engine.games import Change, Host, View, follow_store, to_json
from cardgolf.eventstore import StoreError
from cardgolf.frontends.protocol import MAX_REQUEST
from cardgolf.frontends.protocol.operations import Operations
from cardgolf.frontends.protocol.parsing import read_object, structure
from cardgolf.frontends.protocol.replies import Refused, explained, fields_of
from cardgolf.frontends.protocol.requests import REQUESTS, Follow, Watch
from cardgolf.frontends.protocol.waiting import finish


def serve(host: Host, requests: BinaryIO, replies: BinaryIO) -> None:
    operations, writing = Operations(host, trusted=True), threading.RLock()
    watches: dict[Watch | Follow, Callable[[], None]] = {}

    def write(line: dict[str, Any]) -> None:
        with writing:  # in ASCII, so that no reader's encoding or terminal can misread it
            replies.write(f"{json.dumps(line, separators=(',', ':'))}\n".encode())
            replies.flush()

    def show(view: View) -> None:
        write({"watch": view.game, "view": to_json(view)})

    def tell(change: Change) -> None:
        write({"change": to_json(change)})

    def warn(error: Exception) -> None:
        print(error, file=sys.stderr)

    try:
        for line in _lines(requests):
            echo = {}
            try:
                fields = read_object(line)
                echo = {"id": fields.pop("id")} if "id" in fields else {}
                if not isinstance(op := fields.pop("op", None), str) or op not in REQUESTS:
                    raise Refusal("bad_request", f"`op` must be one of: {', '.join(REQUESTS)}.")
                request = structure(fields, REQUESTS[op])
                if iscoroutine(reply := getattr(operations, op)(request)):
                    reply = finish(reply)
                if isinstance(request, Follow) and Follow() in watches:
                    watches.pop(Follow())()  # the new one takes its place
                with writing:  # a watch's first change must not overtake this reply
                    if isinstance(request, Watch) and request not in watches:
                        since = host.load(request.game, reply.view.version)
                        watches[request] = host.subscribe(since, request.seat, show, warn=warn)
                    elif isinstance(request, Follow):
                        watches[Follow()] = follow_store(host.store, tell, reply.position, warn)
                    write(echo | fields_of(reply))
            except (Refusal, StoreError) as error:
                refused = Refused(explained(error, True, operations.language))
                write((echo or _id(line)) | fields_of(refused))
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
