"""Threads, so that no forum waits for another."""

from collections import deque
from collections.abc import Callable
from threading import Condition, Thread

# A forum's thread mostly waits, so each has its own, up to this many.
MOST_THREADS = 64


class Crew:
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
                Thread(target=self._work, name="crew", daemon=True).start()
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
