"""What goes with every tick: backups, alerts, and stopping on a signal."""

import hashlib
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from threading import current_thread, main_thread

from parsers.errors import Explained, _
from service.store import backups
from service.worker.herald import Herald
from service.worker.threads import ThreadPool

# What goes with every tick: backups, and the alerts that the database cannot remember.


def back_up(herald: Herald) -> list[Explained]:
    """What the admin must hear."""
    try:
        if herald.config.backups:
            backups.keep_up(herald.db, herald.clock.now())
    except Explained as error:
        return [
            Explained(_("No backup is being made. {error} Or set `backups = false`.", error=error))
        ]
    return []


def is_news(config: Path, subject: str, trouble: Explained | None) -> bool:
    """Whether this trouble begins now. A marker stands for it until it is over."""
    name = hashlib.sha256(f"{config.resolve()} {subject}".encode()).hexdigest()[:16]
    markers = [folder / f".heraut-told-{name}" for folder in (config.parent, Path(gettempdir()))]
    if trouble is None:
        for marker in markers:
            with suppress(OSError):
                marker.unlink()
        return False
    if any(marker.exists() for marker in markers):
        return False
    for marker in markers:
        with suppress(OSError):
            marker.touch(exist_ok=False)
            break
    return True


# SIGTERM and Ctrl-C, as a request to stop that interrupts nothing.

# On Windows, a longer wait would not be woken by a signal.
_GLANCE = 0.1


class Interruption:
    has_come = False

    def wait(self) -> None:
        while not self.has_come:
            time.sleep(_GLANCE)

    def run(self, job: Callable[[], object], stop: Callable[[], None]) -> None:
        """The job has a thread, since a request that hangs can only be left behind."""
        pool = ThreadPool()
        pool.start("job", job)
        while not pool.wait(_GLANCE):
            if self.has_come:
                stop()
                pool.wait(_GLANCE)
                return


@contextmanager
def caught() -> Iterator[Interruption]:
    interruption = Interruption()

    def note(*_: object) -> None:
        interruption.has_come = True  # a handler that took a lock could wait for itself

    numbers = (signal.SIGTERM, signal.SIGINT) if current_thread() is main_thread() else ()
    before = {number: signal.signal(number, note) for number in numbers}
    try:
        yield interruption
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
