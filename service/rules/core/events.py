"""What can happen to a game. Every event carries its time, on the forum's clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum

from pydantic import BaseModel

from parsers.moves.commands import Command
from parsers.pages.model import Image, Member


class Channel(StrEnum):
    TOPIC = "topic"
    BACKSTAGE = "backstage"  # the out-of-character topic, with the option `coulisses`
    PM = "pm"
    ENTERED = "entered"  # by the arbiter, for a player: stands for whichever the move needs


@dataclass(frozen=True)
class Message:
    """A post or a PM."""

    time: datetime
    author: Member
    channel: Channel
    text: str = ""
    post: int | None = None
    # Those of a post as the forum served it. A scenario has them in `text`, as BBCode.
    images: tuple[Image, ...] = ()
    # Where a forum's dates are coarse, it was written between `time` and this.
    latest: datetime | None = None
    # The forum has merged it into its author's previous post, whose id it shares.
    merged: bool = False
    by_organiser: bool = False
    # The forum's members, by the names that an arbiter's commands give them.
    members: Mapping[str, Member] = field(default_factory=dict)
    # The arbiter's commands that would mend some trouble of the worker's, if he gave them now.
    remedies: frozenset[str] = frozenset()
    # By seat, the id of each text in the digest to which this PM replies.
    shown: Mapping[int, str] = field(default_factory=dict)
    # What a form has built, in the place of those that `text` would be read for.
    commands: tuple[Command, ...] = ()
    # Given in the console or on the command line, and so not through the forum.
    direct: bool = False
    # Completed by the referee: the open waits that were not yet announced at `time`.
    unannounced: frozenset[str] = frozenset()
    # Set by the referee: the arbiter lets this post in, late or edited.
    admitted: bool = False
    # Set by the referee: the phase in which an admitted post had been refused.
    refused_in: str | None = None
    # Set by the referee: it is read again, having been edited since it was refused or ignored.
    edited: bool = False
    # Set by the referee: it is an accepted post, as it has been edited since.
    revises: bool = False
    # Set by the referee: how many the members have posted, moves or not, this one included.
    posts_so_far: int = 0

    @property
    def without_text(self) -> "Message":
        """As it is kept beside the move that it made."""
        commands = tuple(Command(command.verb, "", "") for command in self.commands[:1])
        return replace(self, text="", images=(), members={}, commands=commands)

    @property
    def sees_the_game(self) -> bool:
        """Its author knows the waits as they are, whether or not the topic has heard of them."""
        return self.direct or self.is_from_form

    def is_again(self, post: int | None) -> bool:
        """Whether it is a new reading of that post."""
        return post is not None and post == self.post and not self.merged

    @property
    def is_from_form(self) -> bool:
        """A form gives one note at a time, where a PM gives all that its writer means to."""
        return bool(self.commands)

    @property
    def is_public(self) -> bool:
        return self.channel in (Channel.TOPIC, Channel.BACKSTAGE)


@dataclass(frozen=True)
class Revised:
    """A post was edited or deleted. `now` is the post as it stands, dated when this was seen."""

    now: Message
    posted_at: datetime
    was_accepted: bool
    deleted: bool = False
    # Other messages were merged into the same post, so that its id does not tell which this is.
    shares_its_post: bool = False

    @property
    def time(self) -> datetime:
        return self.now.time


@dataclass(frozen=True)
class Delivered:
    """Something went out. `owing` are the waits for which a PM has still to go."""

    time: datetime
    announced: frozenset[str]
    owing: frozenset[str] = frozenset()
    # If it may have been seen before `time`, when it was surely out.
    seen_from: datetime | None = None
    # What was last given as `seen_from` for this same post, before its hour was known.
    instead_of: datetime | None = None


@dataclass(frozen=True)
class Due:
    """Everything dated up to `time` has been read and applied: what ends by then may end."""

    time: datetime
    # A scenario may name the waits that end, whatever their clocks say.
    waits: tuple[str, ...] = ()


@dataclass(frozen=True)
class Nudge:
    """Reminders and the arbiter's digest go out, if their time has come."""

    time: datetime


@dataclass(frozen=True)
class Outage:
    """The forum, or the game's topic, was out of reach from `since` until now."""

    time: datetime
    since: datetime
    # The herald's inbox overflowed meanwhile, and may have dropped PMs unread.
    mail_lost: bool = False


@dataclass(frozen=True)
class LateAnswer:
    member: int
    asked_at: datetime
    # The event's own time, if it has still to go.
    answered_at: datetime


@dataclass(frozen=True)
class Unanswered:
    """A wait is about to end, and these refusals or questions may have gone out too late."""

    time: datetime
    answers: tuple[LateAnswer, ...]


@dataclass(frozen=True)
class Shifted:
    """The forum's clock has leapt forward `by` that much, or back."""

    time: datetime
    by: timedelta


@dataclass(frozen=True)
class Annulment:
    """Our posts from this one on are void. They may have shown the dice up to `rolled`."""

    post: int
    rolled: int
    seed: str
    reserve: str


@dataclass(frozen=True)
class Resumed:
    """The game was held, since its topic had posts of ours that the database did not know."""

    time: datetime
    annulment: Annulment | None = None


class Prize(BaseModel, frozen=True):
    label: str
    names: list[str]


class News(BaseModel, frozen=True):
    """How one of a fête's games stands."""

    ref: str = ""
    tableau: int | None = None
    over: bool = False
    prizes: list[Prize] = []


@dataclass(frozen=True)
class Reported:
    """To a fête, about the game that has this `place` in its programme."""

    time: datetime
    place: int
    news: News


@dataclass(frozen=True)
class Barred:
    """Another game of the fête has left this member unable to fight."""

    time: datetime
    member: int


Accident = Outage | Unanswered | Shifted | Resumed
Event = Message | Revised | Delivered | Due | Nudge | Accident | Reported | Barred
