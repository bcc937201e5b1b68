"""What a game waits for, and the moves that it offers meanwhile."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto
from math import ceil

from service.rules.core.options import Options

LONGEST_LIVE = timedelta(minutes=10)


class Ending(Enum):
    DEADLINE = auto()
    ALL_IN = auto()  # at its deadline, or once nobody is awaited and `grace` has passed
    HOUR = auto()  # at the first `heure` that is at least `delay` away
    JUDGEMENT = auto()  # only by the arbiter's doing


class Turning(StrEnum):
    """What the end of a wait amounts to."""

    RESULT = "result"
    CLOSE = "close"  # it decides nothing yet, but `rejouer` may open it again
    INTERLUDE = "interlude"  # `rejouer` passes over it


@dataclass(frozen=True)
class Wait:
    """Orders and `clore` bind to its `id`, which no other wait has. `awaited` are seat keys.

    It lasts `delay`, unless `until` gives a date and hour in the forum's zone.
    """

    id: str
    label: str
    delay: timedelta
    ending: Ending = Ending.DEADLINE
    awaited: tuple[int, ...] = ()
    until: datetime | None = None
    # False for a limit on the whole game, which `clore` leaves running.
    closable: bool = True
    # Whose it is, if it is not for all: a match's fighters, or the player whose turn it is.
    seats: tuple[int, ...] = ()
    # Awaited too, but nothing public may show it: neither their names nor the wait's length.
    awaited_in_secret: tuple[int, ...] = ()

    @property
    def owing(self) -> tuple[int, ...]:
        return *self.awaited, *self.awaited_in_secret

    @property
    def identity(self) -> str:
        """After a way back, the same id may stand for a match between others."""
        return " ".join([self.id, *map(str, self.seats)])

    @property
    def is_live(self) -> bool:
        """So short that its players are at their keyboards."""
        return self.until is None and self.delay < LONGEST_LIVE


@dataclass(frozen=True)
class Example:
    """A move that is legal now. `label` says what kind, in French."""

    label: str
    text: str
    private: bool


# How long play lasts, reckoned in waits. An arbiter is taken to answer within `delai`.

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
