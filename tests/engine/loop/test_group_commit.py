import pytest

from cardgolf.engine import Refusal
from cardgolf.engine.games import Host
from cardgolf.engine.loop.alongside import Alongside
from cardgolf.eventstore import StoreError


@pytest.fixture
def put_off(host):
    commits = []
    host.commits.defer = commits.append
    return commits


def flip(host, game):
    return Alongside(host, lambda _: ()).move_in_group(game, 0, "flip 1", None)


def three_games(host):
    return [host.start("golf6", ["Ann", "Bob"]) for _ in range(3)]


def test_moves_share_one_commit_and_none_is_seen_before_it(host, put_off, monkeypatch):
    games, inserts, insert = three_games(host), [], host.store.backend.insert
    monkeypatch.setattr(host.store.backend, "insert", lambda r, _: inserts.append(r) or insert(r))
    moves = [flip(host, game) for game in games]
    assert not any(stored.done() for stored, _ in moves)
    assert [host.load(game.id).version for game in games] == [1, 1, 1]
    (commit,) = put_off
    commit()
    assert [*map(len, inserts)] == [3]
    with Host(plugins=host.plugins) as other:
        assert [host.view(moved(), 0) for _, moved in moves] == [other.view(g.id, 0) for g in games]


def test_a_move_that_loses_a_race_is_refused_and_the_rest_of_its_group_stand(host, put_off):
    raced, twice, alone = three_games(host)
    moves = [flip(host, game)[1] for game in (raced, twice, twice, alone)]
    with Host(plugins=host.plugins) as other:
        other.move(raced.id, 0, "flip 2")
    put_off.pop()()
    for lost in moves[0], moves[2]:
        with pytest.raises(Refusal) as refusal:
            lost()
        assert refusal.value.code == "stale_version"
    assert (moves[1]().version, moves[3]().version) == (2, 2)
    assert [host.load(g.id).last_move for g in (raced, twice)] == ["flip 2", "flip 1"]


def test_a_group_that_cannot_be_stored_leaves_no_trace(host, put_off, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    games = three_games(host)
    moves = [flip(host, game)[1] for game in games]
    with monkeypatch.context() as patch:
        patch.setattr(host.store.backend, "insert", full)
        put_off.pop()()
    for moved in moves:
        with pytest.raises(StoreError, match="full"):
            moved()
    assert [host.move(game.id, 0, "flip 1").version for game in games] == [2, 2, 2]
