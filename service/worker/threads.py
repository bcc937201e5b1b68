"""Threads, so that no forum waits for another, and stopping them cleanly."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Event, Thread, get_ident

# Threads, so that no forum waits for another.

# A forum's thread mostly waits, so each has its own, up to this many.
MOST_THREADS = 64


class ThreadPool:
    """Runs named jobs side by side, one of each name at a time; or `inline`, in the caller."""

    def __init__(self, *, inline: bool = False, most: int = MOST_THREADS) -> None:
        self._inline = inline
        self._most = most
        self._changed = Condition()
        self._unfinished: set[str] = set()
        self._waiting: deque[tuple[str, Callable[[], object]]] = deque()
        self._threads = 0
        self._failure: BaseException | None = None

    def start(self, name: str, job: Callable[[], object]) -> bool:
        """False if the last job of that name is not over."""
        if self._inline:
            job()
            return True
        with self._changed:
            if name in self._unfinished:
                return False
            self._unfinished.add(name)
            self._waiting.append((name, job))
            if self._threads < self._most:
                # A daemon, so that a forum that never answers cannot keep the process alive.
                Thread(target=self._work, name="forum", daemon=True).start()
                self._threads += 1
        return True

    def wait(self, seconds: float | None = None) -> bool:
        """Whether all is done. Raises what a job has raised."""
        with self._changed:
            is_done = self._changed.wait_for(lambda: not self._unfinished, seconds)
            failure, self._failure = self._failure, None
        if failure:
            raise failure
        return is_done

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._waiting:
                    self._threads -= 1
                    return
                name, job = self._waiting.popleft()
            try:
                job()
            except BaseException as error:
                self._failure = error
            with self._changed:
                self._unfinished.remove(name)
                self._changed.notify_all()


# Stopping cleanly: a write in flight is finished and recorded, and nothing else is begun.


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
