"""Stopping cleanly: a write in flight is finished and recorded, and nothing else is begun."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event, get_ident


class Stopped(BaseException):
    """It is nobody's fault, so it gets past every `except Exception`."""


class Halt:
    """Once it is asked for, no request begins, except to finish a write."""

    def __init__(self) -> None:
        self.asked = Event()
        self._changed = Condition()
        self._writers: set[int] = set()
        self._accounts = 0

    def check(self) -> None:
        if self.asked.is_set() and get_ident() not in self._writers:
            raise Stopped

    @contextmanager
    def awaited(self) -> Iterator[None]:
        """Around the use of an account."""
        with self._changed:
            self.check()
            self._accounts += 1
        try:
            yield
        finally:
            with self._changed:
                self._accounts -= 1
                self._changed.notify_all()

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """Around a write to a forum and its recording."""
        with self._changed:
            self.check()
            self._writers.add(get_ident())
        try:
            yield
        finally:
            with self._changed:
                self._writers.remove(get_ident())
                self._changed.notify_all()

    def ask(self, for_writes: float = 7, for_the_rest: float = 1) -> None:
        """Wait that many seconds at most: in all, less than the ten that Docker allows.

        What is still running can be left as a crash would leave it, which loses nothing.
        """
        with self._changed:
            self.asked.set()
            self._changed.wait_for(lambda: not self._writers, for_writes)
            self._changed.wait_for(lambda: not self._accounts, for_the_rest)
