"""`serve`: the tick on a timer. Deadlines are in the database, not in the scheduler."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

from apscheduler.schedulers.blocking import BlockingScheduler

from service.cli.speech import complain
from service.worker.herald import Herald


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


def ticking(herald: Herald, budget: float) -> Callable[[], None]:
    """A tick that prints an alert when it first comes, and not again while it lasts."""
    standing: set[str] = set()

    def tick() -> None:
        alerts = herald.tick(budget)
        for alert in alerts:
            if alert.english not in standing:
                complain(alert)
        standing.clear()
        standing.update(alert.english for alert in alerts)

    return tick
