import queue

from stores import SECONDS

from cardgolf.engine.games import Change, Host, follow_store


def test_a_follower_gets_each_event_of_every_game_in_order_from_any_writer(
    store, location, plugins
):
    host, shown = Host(store, plugins), queue.SimpleQueue()
    old = host.start("golf4", "AB").id
    stop = follow_store(store, shown.put)
    with Host(location, plugins) as elsewhere:
        elsewhere.store.append("visitor:secret", 0, [("named", "Ann")])
        new = elsewhere.start("scat", "AB").id
    assert shown.get(timeout=SECONDS) == Change(3, new, 1, "started")
    host.move(old, 0, "ready")
    assert shown.get(timeout=SECONDS) == Change(4, old, 2, "played")
    stop()
    host.resign(old, 0)
    follow_store(store, shown.put, after=4)()
    assert (shown.get_nowait(), shown.empty()) == (Change(5, old, 3, "resigned"), True)
