"""Time is handed in, so that tests and headless demos run days in seconds."""

import time
from datetime import UTC, datetime, timedelta
from typing import Protocol


class Clock(Protocol):
    def now(self) -> datetime: ...

    def sleep(self, seconds: float) -> None: ...


class SystemClock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def sleep(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))


class SimulatedClock:
    """A clock that moves only when someone sleeps."""

    def __init__(self, start: datetime) -> None:
        self._now = start.astimezone(UTC)

    def now(self) -> datetime:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += timedelta(seconds=max(seconds, 0))


class LateClock:
    """Starts `behind` the system's, and sleeps in no time until it has caught up."""

    def __init__(self, behind: timedelta) -> None:
        self.behind = behind

    def now(self) -> datetime:
        return datetime.now(UTC) - self.behind

    def sleep(self, seconds: float) -> None:
        skipped = min(timedelta(seconds=max(seconds, 0)), self.behind)
        self.behind -= skipped
        time.sleep(max(seconds - skipped.total_seconds(), 0))
