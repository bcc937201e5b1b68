"""A bound on the work of reading one message, counted so that every machine gives the same answer.

A grammar weighs each likely word in its sentence. That takes linear time, but seconds of it when
a message is nothing but such words.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from parsers.limits import MOST_EFFORT


class Tangled(Exception):
    pass


class Effort:
    """`spent` is in characters looked at."""

    def __init__(self) -> None:
        self.spent = 0

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Reading raises `Tangled` within this block alone, and once the bound is passed."""
        outer = _current.set(self)
        try:
            yield
        finally:
            _current.reset(outer)


_current: ContextVar[Effort | None] = ContextVar("effort", default=None)


def spend(characters: int) -> None:
    if effort := _current.get():
        effort.spent += characters
        if effort.spent > MOST_EFFORT:
            raise Tangled
