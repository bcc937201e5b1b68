"""`serve`: the tick on a timer. Deadlines are in the database, not in the scheduler."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from threading import Lock

from apscheduler.schedulers.background import BackgroundScheduler

from parsers.errors import Explained
from service.language import complain
from service.running import upkeep
from service.worker.herald import Herald
from service.worker.pace import live_forums
from service.worker.threads import ThreadPool
from service.worker.troubles import as_explained

_BACKUP_CHECK = 60


@contextmanager
def repeating(herald: Herald, job: Callable[[], None], every: float) -> Iterator[None]:
    """Run `job` now, then at intervals unless it is still running. At the end, stop the herald."""
    logging.getLogger("apscheduler.scheduler").setLevel(logging.ERROR)
    # Not in the scheduler's own threads, which the process would wait for however long they hang.
    pool = ThreadPool()

    def beat() -> None:
        pool.wait(0)
        pool.start("beat", job)

    scheduler = BackgroundScheduler(timezone=UTC)
    scheduler.add_job(
        beat, "interval", seconds=every, next_run_time=datetime.now(UTC), misfire_grace_time=None
    )
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown()
        herald.halt.ask()


def backing_up(herald: Herald) -> AbstractContextManager[None]:
    standing: list[Explained] = []

    def back_up() -> None:
        alerts = upkeep.back_up(herald)
        if alerts and not standing:
            complain(alerts[0])
        standing[:] = alerts

    return repeating(herald, back_up, _BACKUP_CHECK)


@contextmanager
def at_work(
    herald: Herald, budget: float = 50, every: float = 30, live_every: float = 3
) -> Iterator["Pacer"]:
    beat = min(every, live_every)
    pacer = Pacer(herald, budget, every, beat)
    with backing_up(herald), repeating(herald, pacer, beat):
        yield pacer


class Pacer:
    """Call it every `live_every` seconds: it ticks forums with a live game, and others when due.

    Each forum keeps its own pace. An alert is printed when it first comes, and not again while
    it lasts.
    """

    def __init__(self, herald: Herald, budget: float, every: float, live_every: float) -> None:
        self._herald = herald
        self._budget = budget
        self._live_every = live_every
        # Half a beat early, or a beat that comes a shade too soon would cost a whole one.
        self._every = timedelta(seconds=every - live_every / 2)
        self._pool = herald.pool()
        self._due = dict.fromkeys(herald.config.forums, herald.clock.now())
        # By forum; None for the database itself.
        self._standing: dict[str | None, set[str]] = {}
        self._telling = Lock()

    def __call__(self) -> None:
        self._pool.wait(0)
        now = self._herald.clock.now()
        try:
            live = live_forums(self._herald.db, list(self._due))
        except Exception as error:
            self._tell(None, [as_explained(error)])
            return
        self._tell(None, [])
        for forum, due in self._due.items():
            is_wanted = now >= due or forum in live
            if is_wanted and self._pool.start(forum, partial(self._tick, forum)):
                self._due[forum] = now + self._every

    def hasten(self) -> None:
        """Every forum is due at the next beat."""
        self._due = dict.fromkeys(self._due, self._herald.clock.now())

    def _tick(self, forum: str) -> None:
        alerts = self._herald.tick_forum(forum, self._budget, live_budget=self._live_every)
        if alerts is not None:
            self._tell(forum, alerts)

    def _tell(self, about: str | None, alerts: Sequence[Explained]) -> None:
        with self._telling:
            for alert in alerts:
                if alert.english not in self._standing.get(about, ()):
                    complain(alert)
            self._standing[about] = {alert.english for alert in alerts}
