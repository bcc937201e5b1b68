"""The lists of words that a forum starts with, and may replace with its own."""

from functools import cache
from importlib.resources import files

KINDS = ("local", "period", "vulgar")


def built_in(kind: str) -> tuple[str, ...]:
    if kind not in KINDS:
        raise ValueError(f"no list is called {kind!r}; use {', '.join(KINDS)}")
    return data(kind)


@cache
def data(name: str) -> tuple[str, ...]:
    """The lines of a data file, less its comments."""
    text = files("service.hints").joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    return tuple(line for line in map(str.strip, text.splitlines()) if line and line[0] != "#")
