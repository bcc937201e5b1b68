from functools import partial
from threading import Event, get_ident

import pytest

from service.worker.threads import ThreadPool


def test_jobs_beyond_the_bound_wait_their_turn_and_none_runs_twice_at_once():
    pool, go, threads = ThreadPool(most=2), Event(), []

    def job():
        go.wait(60)
        threads.append(get_ident())

    assert [pool.start(name, job) for name in "abcda"] == [True, True, True, True, False]
    assert not pool.wait(0)
    go.set()
    assert pool.wait(60)
    assert (len(threads), len(set(threads)) <= 2, get_ident() in threads) == (4, True, False)


def test_a_failure_reaches_whoever_waits():
    pool = ThreadPool()
    pool.start("a", partial(int, "x"))
    with pytest.raises(ValueError, match="invalid literal"):
        pool.wait(60)
    assert pool.start("a", int)
    assert pool.wait(60)
