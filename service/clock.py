"""Time is handed in, so that tests and headless demos run days in seconds."""

from datetime import UTC, datetime, timedelta
from threading import Event
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime: ...

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        """It ends early once `wake` is set."""


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        (wake or Event()).wait(max(seconds, 0))


class SimulatedClock:
    """A clock that moves only when someone sleeps."""

    def __init__(self, start: datetime) -> None:
        self._now = start.astimezone(UTC)

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        self._now += timedelta(seconds=max(seconds, 0))


class LateClock:
    """Starts `behind` the system's, and sleeps in no time until it has caught up."""

    def __init__(self, behind: timedelta) -> None:
        self.behind = behind

    def now(self) -> datetime:
        return datetime.now(UTC) - self.behind

    def sleep(self, seconds: float, wake: Event | None = None) -> None:
        skipped = min(timedelta(seconds=max(seconds, 0)), self.behind)
        self.behind -= skipped
        SystemClock().sleep(seconds - skipped.total_seconds(), wake)


def is_real(clock: Clock) -> bool:
    return isinstance(clock, SystemClock)
