import asyncio
import threading

import pytest

from cardgolf.frontends.web.server.threads import RequestThreads


def with_threads(test):
    threads = RequestThreads(200)
    try:
        return asyncio.run(asyncio.wait_for(test(threads), 60))
    finally:
        threads.close()


def test_stuck_tasks_hold_up_no_other():
    async def test(threads):
        go = threading.Event()
        stuck = [threads.run(go.wait) for _ in range(100)]
        try:
            assert await threads.run(lambda: 7) == 7
            with pytest.raises(ZeroDivisionError):
                await threads.run(lambda: 1 / 0)
            assert not any(task.done() for task in stuck)
        finally:
            go.set()
        assert all(await asyncio.gather(*stuck))

    with_threads(test)


def test_work_that_a_slow_task_puts_off_is_done_though_no_other_comes():
    async def test(threads):
        go, done = threading.Event(), threading.Event()
        slow = threads.run(lambda: go.wait() and threads.defer(done.set))
        await threads.run(lambda: None)  # so the slow one has been left behind
        go.set()
        await slow
        assert await asyncio.to_thread(done.wait, 60)

    with_threads(test)


def test_a_request_that_has_begun_does_not_wait_behind_a_backlog_of_new_ones():
    async def test(threads):
        order = []

        async def request():
            await threads.run(lambda: order.append("began"), new=True)
            await threads.run(lambda: order.append("ended"))

        await asyncio.gather(*(request() for _ in range(400)))
        assert order.count("began") == order.count("ended") == 400
        assert order.index("ended") < 200

    with_threads(test)
