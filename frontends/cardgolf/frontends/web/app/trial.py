"""The build runs this on the packed files: which plugins load, and what a new device answers."""

import json
import sys
from pathlib import Path

from cardgolf.engine.games import Host
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.languages import LANGUAGES
from cardgolf.frontends.protocol.replies import Document
from cardgolf.frontends.protocol.waiting import finish

_HOME = "profile", "catalogue", "variants", "games"


def first_replies(host: Host) -> dict[str, dict[str, object]]:
    service = Service(host, clock=lambda: 0)

    def reply(path: str, code: str) -> object:
        request = Request("GET", f"/{path}", {"lang": code}, {}, b"", Cookie(""))
        document = finish(respond(service, request)).content
        assert isinstance(document, Document)
        return json.loads(document.content)

    return {code: {path: reply(path, code) for path in _HOME} for code in LANGUAGES}


if __name__ == "__main__":
    with Host(":memory:") as host:
        report = host.plugins.problems, list(host.plugins.variants), first_replies(host)
    Path(sys.argv[1]).write_text(json.dumps(report))
