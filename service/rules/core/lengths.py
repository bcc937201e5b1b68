"""How long play lasts, reckoned in waits. An arbiter is taken to answer within `delai`."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from service.rules.core.options import Options

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Length:
    usual: timedelta = timedelta()
    most: timedelta = timedelta()

    def __add__(self, other: "Length") -> "Length":
        return Length(self.usual + other.usual, self.most + other.most)


def full_waits(options: Options, count: int = 1) -> Length:
    """Waits that end only at their deadline."""
    delay = options.delai
    if options.heure is not None and delay >= _DAY:
        delay = ceil(delay / _DAY) * _DAY
    return Length(count * delay, count * delay)


def prompt_waits(options: Options, usual: float = 1, most: int = 1) -> Length:
    """Waits that end once everyone has answered, which as a rule takes half of `delai`."""
    return Length(min(usual, most) * options.delai / 2, full_waits(options, most).most)
