"""What a game waits for, and the moves that it offers meanwhile."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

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
