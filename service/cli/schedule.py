"""`serve`: the tick on a timer. Deadlines are in the database, not in the scheduler."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from apscheduler.schedulers.blocking import BlockingScheduler

from service.cli.speech import complain
from service.worker.herald import Herald
from service.worker.pace import live_forums


def repeat(job: Callable[[], None], every: float) -> None:
    """Run `job` now, then at intervals, until interrupted. A job in progress is left to finish."""
    # A tick that waits out the flood interval makes the next one late, which is no cause for alarm.
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    scheduler = BlockingScheduler(timezone=UTC)
    scheduler.add_job(
        job, "interval", seconds=every, next_run_time=datetime.now(UTC), misfire_grace_time=None
    )
    with _until_interrupted():
        scheduler.start()
    scheduler.shutdown()


def wait_for_interruption() -> None:
    with _until_interrupted():
        while True:
            time.sleep(3600)


def _until_interrupted() -> suppress:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return suppress(KeyboardInterrupt)


class Pacer:
    """Call it every `live_every` seconds: it ticks forums with a live game, and others when due.

    An alert is printed when it first comes, and not again while it lasts.
    """

    def __init__(self, herald: Herald, budget: float, every: float, live_every: float) -> None:
        self._herald = herald
        self._budget = budget
        self._live_every = live_every
        # Half a beat early, or a beat that comes a shade too soon would cost a whole one.
        self._every = timedelta(seconds=every - live_every / 2)
        self._due = herald.clock.now()
        self._standing: set[str] = set()

    def __call__(self) -> None:
        now = self._herald.clock.now()
        only = None if now >= self._due else live_forums(self._herald.db)
        alerts = self._herald.tick(self._budget, only=only, live_budget=self._live_every)
        for alert in alerts:
            if alert.english not in self._standing:
                complain(alert)
        if only is None:
            self._due = now + self._every
            self._standing.clear()
        self._standing.update(alert.english for alert in alerts)
