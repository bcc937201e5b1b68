"""All that is kept of a game between two events."""

from datetime import datetime, timedelta
from typing import Any

from pydantic import BaseModel

from parsers.french.slots import Doubt
from parsers.pages.model import Image, Member
from service.rules.core.events import Channel, Message
from service.rules.core.history.actions import KeptMove
from service.rules.core.history.deeds import Shelf


class Timer(BaseModel):
    """The clock of one wait."""

    announced_at: datetime | None = None
    started_at: datetime | None = None
    deadline: datetime | None = None
    remind_at: datetime | None = None
    # When the last acknowledgement went out; None while one is still to go.
    quiet_since: datetime | None = None
    # After PMs were lost, it does not end early before this.
    not_before: datetime | None = None
    # Granted by `prolonger` before the clock started.
    extension: timedelta = timedelta()
    closed: bool = False
    # The organisers have been told that a judgement is overdue.
    escalated: bool = False
    # The arbiter has gone back to its wait, so that a date which was set for it may be past.
    reopened: bool = False


class KeptPost(BaseModel, frozen=True):
    """A post that the arbiter may yet strike or admit."""

    id: int
    author: Member
    channel: Channel
    message: str = ""
    images: tuple[Image, ...] = ()
    accepted: bool = False
    deleted: bool = False
    phase: str | None = None


class Draft(BaseModel, frozen=True):
    """Moves that a member was asked about, and `why`; or refused, and may yet complete."""

    moves: list[KeptMove]
    message: Message
    why: Doubt | None = None
    # His wait, and how far the history had come.
    turn: str
    moment: int
    serials: list[int] = []
    # The arbiter has been told that it is unanswered.
    reported: bool = False
    suspended: bool = False


class LastOrder(BaseModel, frozen=True):
    move: KeptMove
    match: str


class Seed(BaseModel, frozen=True):
    value: str
    first_roll: int = 1


class Record(BaseModel):
    game: str
    zone: str
    options: dict[str, Any]
    state: dict[str, Any]
    state_version: int
    arbiters: list[Member]

    seeds: list[Seed]
    # Never revealed: a game reopened after its end takes its next seed from this.
    reserve: str
    rolled: int = 0
    revealed: bool = False

    # Of the history's last deed, and the phase of its last kept state.
    moment: int = 0
    kept_phase: str | None = None
    # By wait.
    shelves: dict[str, Shelf] = {}

    timers: dict[str, Timer] = {}
    paused_at: datetime | None = None
    # How far the forum's clock had come when it was last put back.
    clock_reached: datetime | None = None
    phase: str
    phase_since: datetime
    # Which arbiter has asked to stop the game, and when.
    stop_asked: tuple[int, datetime] | None = None

    last_accepted: dict[int, KeptPost] = {}
    admissible: dict[int, KeptPost] = {}
    # Edits of this phase that a later post of their author has pushed out of `admissible`.
    displaced: list[KeptPost] = []

    # By member.
    drafts: dict[int, Draft] = {}
    last_orders: dict[int, LastOrder] = {}
    # Those whose unreadable PM has had the help of this phase.
    helped: list[int] = []
    # In a game that counts its days, the last on which each wrote anything at all.
    heard_on: dict[int, int] = {}
    posts: int = 0

    digested: list[str] = []
    digested_at: datetime | None = None
    turns: dict[str, int] = {}

    @property
    def is_stopped(self) -> bool:
        """By the arbiter, and for good."""
        return bool(self.state["void"] and self.stop_asked)

    def unannounced(self, at: datetime) -> frozenset[str]:
        announced = ((wait, timer.announced_at) for wait, timer in self.timers.items())
        return frozenset(wait for wait, since in announced if since is None or since > at)

    def is_arbiter(self, member: int) -> bool:
        return any(arbiter.id == member for arbiter in self.arbiters)
