"""What every game stores: its stage, its seats, and its texts in the arbiter's queue."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import BaseModel

from parsers.pages.model import Image, Member
from service.erased import ERASED
from service.rules.core.marks import Findings
from service.rules.core.surroundings import Declaration

# The fields of a state that hold a member's own words, which `heraut forget` erases.


@dataclass(frozen=True)
class Authored:
    """Marks a field: each string or image in it is somebody's. `blank` replaces such a string."""

    blank: str | None = ERASED
    # False if a running game loses nothing by its erasure.
    needed: bool = True
    # It is JSON, which only repeats words that other fields hold.
    packed: bool = False


Words = Annotated[str, Authored()]
# The name that the herald cries, as a past round has kept it.
Style = Annotated[str, Authored(needed=False)]
Packed = Annotated[str, Authored(packed=True)]

Rewrite = Callable[[str | Image, Authored], str | Image | None]


def rewritten(value: Any, rewrite: Rewrite, mark: Authored | None = None) -> Any:
    """A copy of a state, with what `rewrite` gives for each string or image of a marked field."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        marks = {
            name: next(_marks([field.annotation, *field.metadata]), None)
            for name, field in fields.items()
        }
        return value.model_copy(update={n: rewritten(v, rewrite, marks[n]) for n, v in value})
    if isinstance(value, dict):
        return {key: rewritten(item, rewrite, mark) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(rewritten(item, rewrite, mark) for item in value)
    return rewrite(value, mark) if mark and isinstance(value, str | Image) else value


def _marks(annotations: Iterable[Any]) -> Iterator[Authored]:
    for annotation in annotations:
        if isinstance(annotation, Authored):
            yield annotation
        yield from _marks(get_args(annotation))


# What every game stores: its stage, its seats, and its texts in the arbiter's queue.


class Stage(StrEnum):
    SIGN_UP = "inscriptions"
    PLAY = "jeu"
    OVER = "fin"


class Seat(BaseModel):
    """A place in the game. States refer to it by `key`, which outlasts renames and replacements."""

    key: int
    member: int
    name: str
    former_names: list[str] = []
    announced_as: Annotated[str | None, Authored(blank=None, needed=False)] = None
    in_play: bool = True
    post: int | None = None
    # The characteristics that his sign-up gave, which serve in the other games of a fête.
    declaration: Declaration | None = None
    # Those that he left to the herald's memory.
    remembered: dict[str, int] = {}

    @property
    def style(self) -> str:
        """The name that the herald cries."""
        return self.announced_as or self.name


SeatT = TypeVar("SeatT", bound=Seat)


class Signature(BaseModel):
    arbiter: Member
    at: datetime


class Queued(BaseModel):
    at: datetime
    findings: Findings
    # Of its note, once it has one.
    signature: Signature | None = None


class State(BaseModel, Generic[SeatT]):
    stage: Stage = Stage.SIGN_UP
    # Cancelled, or stopped by the arbiter: over, with no winner.
    void: bool = False
    seats: list[SeatT] = []
    serial: int = 0
    # Members taken out because another game of the fête left them bedridden.
    barred: list[int] = []
    # Those whom the arbiter has put out, and who may not sign up again.
    excluded: list[int] = []
    # Those who forfeited, or were put out, once play had begun.
    quit: list[int] = []
    # How often each kind of event has been told.
    told: dict[str, int] = {}
    # By the id of each submission. The referee keeps it.
    queued: dict[str, Queued] = {}


StateT = TypeVar("StateT", bound=State[Any])
