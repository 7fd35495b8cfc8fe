"""HTTP that browsers do not send."""

import socket
from contextlib import suppress

import pytest
from unruly import until

HEALTH = b"GET /api/health HTTP/1.1\r\nHost: localhost\r\n"


@pytest.fixture
def line(ann):
    with socket.create_connection(("127.0.0.1", ann.http.base_url.port), timeout=30) as line:
        yield line


def to_the_end(line):
    received = b""
    with suppress(ConnectionResetError):
        while more := line.recv(1 << 16):
            received += more
    return received


def test_headers_with_no_end_are_cut_off(line):
    with pytest.raises(ConnectionError):
        line.sendall(HEALTH + b"Filler: ")
        for _ in range(1000):
            line.sendall(b"x" * (1 << 16))


def test_the_limit_on_headers_is_for_each_request(line):
    for _ in range(5):
        line.sendall(HEALTH + b"Filler: " + b"x" * 30_000 + b"\r\n\r\n")
    line.sendall(HEALTH + b"Connection: close\r\n\r\n")
    assert to_the_end(line).count(b"HTTP/1.1 200") == 6


def test_requests_sent_far_ahead_of_their_answers_end_the_connection(line):
    line.sendall((HEALTH + b"\r\n") * 200)
    assert b"HTTP/1.1 400" in to_the_end(line)


def test_a_stream_ends_with_its_connection_though_a_request_is_behind_it(served, duel, line):
    stream = f"GET /api/{duel.path}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    line.sendall(stream + HEALTH + b"\r\n")
    assert line.recv(12) == b"HTTP/1.1 200"
    line.close()
    until(lambda: not served.api.limits.held("open stream", "127.0.0.1"))


def test_an_offer_of_http2_is_passed_over(ann):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    new = {"variant": "golf4", "seats": ["Ann", "Bob"]}
    assert ann.http.post("/api/games", json=new, headers=offer).json()["ok"]


def test_headers_that_are_too_long_are_refused_though_they_come_at_once(ann):
    assert ann.http.get("/api/health", headers={"X-Padding": "x" * 70_000}).status_code == 400
