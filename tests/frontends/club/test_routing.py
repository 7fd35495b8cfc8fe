"""The service as the offline app runs it: with no server, no socket and no thread."""

import json
import subprocess
import sys
import threading
from base64 import b64encode

import pytest
from jsonschema import Draft202012Validator

from cardgolf.engine.games import to_json
from cardgolf.frontends.club.cookies import Cookie
from cardgolf.frontends.club.routes import ROUTES
from cardgolf.frontends.club.routing import Request, respond
from cardgolf.frontends.club.schemas import schemas
from cardgolf.frontends.club.service import Service
from cardgolf.frontends.protocol.waiting import finish
from cardgolf.frontends.review.review import review


class Caller:
    """It checks all that it sends and gets against the schemas."""

    def __init__(self, host):
        self.service, self.schema, self.used = Service(host, patience=0), schemas()["http"], set()
        self.game, self.headers = None, {}

    def check(self, route, part, value):
        schema = self.schema["properties"][route]["properties"][part]
        Draft202012Validator(schema | {"$defs": self.schema["$defs"]}).validate(value)

    def __call__(self, route, query=None, **body):
        method, path = route.format(id=self.game).split()
        text = json.dumps(body).encode()
        request = Request(method, path, query or {}, self.headers, text, Cookie("secret"))
        response = finish(respond(self.service, request))
        assert response.status == 200, response
        self.used.add(route)
        if body:
            self.check(route, "body", body)
        if (
            getattr(response.content, "media_type", None) != "application/json"
            or "openapi" in route
        ):
            return response.content
        self.check(route, "reply", reply := json.loads(response.content.content))
        return reply


@pytest.fixture
def ask(host, monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    return Caller(host)


def test_every_route_answers_on_one_thread_as_its_schema_says(ask, host):
    options = {"rounds": 2, "turn_limit": 2}
    new = ask("POST /games", variant="golf4", seats=[None, "bot:random"], options=options)
    ask.game = new["game"]
    token = ask("POST /games/{id}/seats", invite=new["invite"], name="Ann")["token"]
    ask.headers = {"authorization": f"Bearer {token}"}
    ask("POST /games/{id}/links/use", link=ask("POST /games/{id}/links")["link"])
    ask("POST /games/{id}/substitute", name="Annie")
    stream = ask("GET /games/{id}/stream", {"lean": "1"})
    host.move(ask.game, 0, "ready")
    view = ask("POST /games/{id}/stand-in")["view"]
    while not view["over"]:
        view = ask("POST /games/{id}/moves", move=ask("POST /games/{id}/hint")["move"])["view"]
    events = b"".join(iter(stream.read_on, b"")).splitlines()
    followed = [json.loads(line[5:]) for line in events if line.startswith(b"data:")]
    assert followed[-1] | {"results": view["results"]} == view
    ask.check("GET /games/{id}/stream", "event", followed[-1])
    assert "review" not in ask("GET /games/{id}/review")  # a round at a time
    whole = to_json(review(list(host.store.read(ask.game)), host.plugins))
    assert ask("GET /games/{id}/review")["review"] == whole
    ask("POST /games/{id}/tries", version=whole["decisions"][0]["version"], move="ready")
    for route in [route for route in ROUTES if route.startswith("GET") and route not in ask.used]:
        ask(route)
    ask("POST /records", file=(file := b64encode(ask("GET /games/{id}/page").content).decode()))
    assert ask("POST /records/review", file=file)["review"]["rounds"] == 1
    assert ask("POST /records/review", file=file)["review"] == whole
    ask("POST /games/{id}/rematch")
    fork = ask("POST /games/{id}/fork", version=3, seat=0)
    ask.game, ask.headers = fork["game"], {"authorization": f"Bearer {fork['tokens'][0]}"}
    ask("POST /games/{id}/resign")
    ask("POST /profile", key="golf4.rounds", value=3)
    ask("POST /profile/reward")
    ask("POST /profile/backs", back="rushnyk")
    ask("POST /rules", variant="golf4", options=options)
    link = ask("POST /profile/links")["link"]
    ask("POST /profile/links/check", link=link)
    ask("POST /profile/links/use", link=link)
    ask("POST /profile/recovery")
    ask.headers = {}
    for action in "start", "cancel", "leave":
        table = ask("POST /tables", variant="golf4")
        ask.game = table["game"]
        ask("POST /games/{id}/invitation", invite=table["invite"])
        token = ask("POST /games/{id}/seats", invite=table["invite"], name="Ann")["token"]
        ask.headers = {"authorization": f"Bearer {token}"}
        ask("POST /games/{id}/reactions", reaction="hello")
        ask(f"POST /games/{{id}}/{action}")
        ask.headers = {}
    ask("POST /profile/forget", visitor=ask("GET /profile")["visitor"])
    ask("POST /profile/sign-out", device=ask("GET /profile")["visitor"])
    ask("POST /qr", text="x")
    assert ask.used == set(ROUTES)


def test_the_service_needs_no_server_library():
    barred = "starlette", "uvicorn", "anyio", "psutil", "cardgolf.frontends.web"
    program = f"import sys; sys.modules.update(dict.fromkeys({barred}));"
    program += "import cardgolf.frontends.club.routing"
    subprocess.run([sys.executable, "-c", program], check=True)
