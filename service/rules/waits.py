"""What a game waits for, and the moves that it offers meanwhile."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto

LONGEST_LIVE = timedelta(minutes=10)


class Ending(Enum):
    DEADLINE = auto()
    ALL_IN = auto()  # at its deadline, or once nobody is awaited and `grace` has passed
    HOUR = auto()  # at the first `heure` that is at least `delay` away
    JUDGEMENT = auto()  # only by the arbiter's doing


@dataclass(frozen=True)
class Wait:
    """`id` is never used twice in a game: orders and `clore` bind to it. `awaited` are seat keys.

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
    # What to show in the topic instead, where the text might hold somebody's secret by chance.
    in_public: str | None = None

    @property
    def shown_to_all(self) -> "Example":
        return Example(self.label, self.in_public or self.text, self.private)
