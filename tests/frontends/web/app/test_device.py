"""The app's adapter and its saved file, on this Python. The test stands in for the shell."""

import json
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from cardgolf.frontends.web.app.device import Device
from cardgolf.frontends.web.app.evidence import after_restore, attach
from cardgolf.frontends.web.app.saved import checked, games_in
from cardgolf.frontends.web.app.thinking import think


class Shell:
    def __init__(self, path, image=b"", rows=()):
        self.device, self.rows = Device(str(path), image, list(rows)), list(rows)
        self.replies, self.thoughts, self.timers, self.ids = {}, [], [], count()

    def take(self, outbox):
        self.rows += [outbox.rows] if outbox.rows else []
        self.thoughts += outbox.thoughts
        self.timers += outbox.timers
        for reply in outbox.replies:
            self.replies.setdefault(reply.request, []).append(reply)
        return outbox

    def send(self, url, body=None, token=None):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        self.take(self.device.request(id := next(self.ids), method, url, headers, text))
        return id

    def think(self):
        while self.thoughts:
            thought = self.thoughts.pop(0)
            self.take(self.device.thought(thought.id, think(thought.job), ""))

    def ask(self, url, body=None, token=None):
        id = self.send(url, body, token)
        self.think()
        return json.loads(self.replies[id][0].text)

    def start(self, variant="scat", seats=("Ann", "bot:thumb")):
        made = self.ask("/games", {"variant": variant, "seats": seats, "seed": "app"})
        return f"/games/{made['game']}", made["tokens"][0]

    def versions(self, stream):
        lines = "".join(reply.text for reply in self.replies[stream]).split("\n")
        return [json.loads(line[5:])["version"] for line in lines if line.startswith("data:")]


@pytest.fixture
def shell(tmp_path):
    return Shell(tmp_path / "device.db")


def test_a_move_is_stored_and_shown_before_the_bot_has_answered(shell):
    game, token = shell.start()
    stream = shell.send(f"{game}/stream", token=token)
    shell.send(f"{game}/moves", {"move": "knock"}, token)
    assert shell.versions(stream) == [1, 2]
    assert [row[1:3] for row in json.loads(shell.rows[-1])] == [[2, "played"]]
    shell.think()
    assert shell.versions(stream)[:3] == [1, 2, 3]


def test_a_reader_who_has_hung_up_gets_no_more(shell):
    game, token = shell.start()
    stream = shell.send(f"{game}/stream", token=token)
    shell.take(shell.device.hang_up(stream))
    shell.ask(f"{game}/moves", {"move": "knock"}, token)
    assert shell.versions(stream) == [1]


def test_a_bot_that_gives_no_answer_is_reported_and_asked_again_later(shell):
    game, token = shell.start()
    stream = shell.send(f"{game}/stream", token=token)
    move = shell.send(f"{game}/moves", {"move": "knock"}, token)
    shell.take(shell.device.thought(shell.thoughts.pop().id, b"", "It took too long."))
    assert json.loads(shell.replies[move][0].text)["warning"] == "The bot thumb failed."
    assert shell.thoughts == []
    shell.take(shell.device.wake(shell.timers.pop().id))
    shell.think()
    assert 3 in shell.versions(stream)


def test_an_image_and_the_rows_after_it_are_the_whole_store(shell, tmp_path):
    game, token = shell.start()
    image, shell.rows = shell.device.image()[0], []
    shell.ask(f"{game}/moves", {"move": "knock"}, token)
    again = Shell(tmp_path / "again.db", image, shell.rows)
    for url in "/games", "/profile", game:
        assert again.ask(url, token=token) == shell.ask(url, token=token)
    assert again.ask(f"{game}/access")["tokens"][0] == token


def test_a_file_that_is_damaged_or_not_the_apps_is_not_restored(shell, host, tmp_path):
    shell.start()
    image = shell.device.image()[0]
    assert checked(image)[1] == 1

    (altered := tmp_path / "altered.db").write_bytes(image)
    with closing(sqlite3.connect(altered)) as db:
        db.executescript(
            "DROP TRIGGER events_no_update; UPDATE events SET data = replace(data, 'Ann', 'Bob')"
        )
    host.start("scat", ["Ann", "Bob"])
    host.store.backend.query("VACUUM INTO ?", [str(desktop := tmp_path / "desktop.db")])
    for file in (
        b"",
        b"SQLite",
        image[: len(image) // 2],
        altered.read_bytes(),
        desktop.read_bytes(),
    ):
        assert checked(file) is None


def seen(*versions):
    """Each view's line is followed by one with no version, as a round's result is."""
    return [json.dumps(entry) for n in versions for entry in ({"version": n}, {"round": n})]


def test_a_file_has_evidence_only_of_its_own_games_and_events(shell):
    shell.start()
    (game,) = games_in(image := shell.device.image()[0])
    file = attach(image, [(game, ["{oops", *seen(1, 2)]), ("another", seen(0, 1))])
    assert after_restore(file, image) == [(game, ["{oops", *seen(1)])]
    assert checked(file)[1] == 1


def test_a_file_with_no_evidence_keeps_the_devices_up_to_where_they_part(shell, tmp_path):
    path, token = shell.start(seats=("Ann", "Bob"))
    (game,) = games_in(dealt := shell.device.image()[0])
    other = Shell(tmp_path / "other.db", dealt)
    other.ask(f"{path}/moves", {"move": "draw"}, token)
    shell.ask(f"{path}/moves", {"move": "knock"}, token)
    same, another_way = shell.device.image()[0], other.device.image()[0]
    assert other.ask(path)["view"]["version"] == 2

    device = attach(same, [(game, seen(1, 2))])
    assert after_restore(same, device) == [(game, seen(1, 2))]
    assert after_restore(dealt, device) == after_restore(another_way, device) == [(game, seen(1))]
    assert after_restore(Shell(tmp_path / "new.db").device.image()[0], device) == []
