import os
import signal
from functools import partial

import pytest

from cardgolf.engine import workers


@pytest.fixture
def pool():
    with workers.Workers(1) as made:
        yield made


def test_a_job_may_start_processes_of_its_own(pool):
    assert (
        pool.run(partial(eval, "__import__('multiprocessing').current_process().daemon")) is False
    )


def test_a_job_is_ended_even_if_its_own_watchdog_never_acts(pool, monkeypatch):
    first = pool.run(os.getpid)
    monkeypatch.setattr(workers, "_GRACE_SECONDS", 0)
    stuck = "import faulthandler, time; faulthandler.cancel_dump_traceback_later(); time.sleep(600)"
    with pytest.raises(workers.OutOfTime):
        pool.run(partial(exec, stuck), seconds=0.5)
    assert pool.run(os.getpid) != first


def test_whoever_starts_a_worker_still_hears_ctrl_c(pool):
    pool.run(os.getpid)
    assert signal.SIGINT not in signal.pthread_sigmask(signal.SIG_BLOCK, [])
