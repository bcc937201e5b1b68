"""SIGTERM and Ctrl-C, as a request to stop that interrupts nothing."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

from service.worker.threads import Crew

# On Windows, a longer wait would not be woken by a signal.
_GLANCE = 0.1


class Interruption:
    has_come = False

    def wait(self) -> None:
        while not self.has_come:
            time.sleep(_GLANCE)

    def run(self, job: Callable[[], object], stop: Callable[[], None]) -> None:
        """The job has a thread, since a request that hangs can only be left behind."""
        crew = Crew()
        crew.start("job", job)
        while not crew.wait(_GLANCE):
            if self.has_come:
                stop()
                crew.wait(_GLANCE)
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
