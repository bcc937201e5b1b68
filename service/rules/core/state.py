"""What every game stores: its stage, its seats, and its texts in the arbiter's queue."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel

from parsers.pages.model import Member
from service.rules.core.authored import Authored
from service.rules.core.findings import Findings
from service.rules.core.surroundings import Declaration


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
    # How often each kind of event has been told.
    told: dict[str, int] = {}
    # By the id of each submission. The referee keeps it.
    queued: dict[str, Queued] = {}


StateT = TypeVar("StateT", bound=State[Any])
