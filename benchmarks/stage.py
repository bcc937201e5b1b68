"""What the benchmarks share: a practice forum with games on it, and ways to time things."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from service.clock import LateClock
from service.practice.demo import Demo, staged

HERAUT = [sys.executable, "-c", "from service.cli.main import main; main()"]

# The rules are posted one a tick.
_TICKS_TO_SETTLE = 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def timed(action: Callable[[], object]) -> float:
    start = perf_counter()
    action()
    return perf_counter() - start


def run(command: Sequence[str | Path], folder: Path) -> Cost:
    """A whole process, as after an install: Python may keep its compiled modules."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    # A forked child starts with its parent's peak memory, so a small process stands between.
    between = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", between, *command], cwd=folder, env=environment, text=True
    )
    seconds, peak = map(float, printed.split())
    return Cost(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10))


@contextmanager
def with_games(count: int) -> Iterator[Demo]:
    """Joutes that take sign-ups, opened in a past that costs no waiting."""
    clock = LateClock(timedelta(seconds=10 * count + 60))
    with staged(clock, flood_interval=0) as demo:
        for _ in range(count):
            demo.open("joute", {})
        clock.behind = timedelta()
        for _ in range(_TICKS_TO_SETTLE):
            assert demo.herald.tick() == []
        yield demo


def folder_of(demo: Demo) -> Path:
    return demo.herald.config.database_file.parent
