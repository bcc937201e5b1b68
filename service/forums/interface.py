"""What the worker needs from a forum, whatever its engine."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Protocol

from parsers.errors import Explained
from parsers.pages.model import (
    STOCK,
    Envelope,
    KnownPost,
    Layout,
    Member,
    Post,
    PrivateMessage,
    Theme,
    TopicSummary,
)

# In characters. Shorter than this, a post could hold nothing but its reference.
LEAST_ROOM = 400


@dataclass(frozen=True)
class Account:
    """`session` is what the last client gave to `save_session`: its cookies and who it is."""

    url: str
    username: str
    password: str = field(repr=False)
    session: Mapping[str, str] = field(default_factory=dict, repr=False)
    save_session: Callable[[dict[str, str]], None] = lambda session: None
    theme: Theme = STOCK
    # It raises if the account may no longer be used.
    before_request: Callable[[], None] = lambda: None
    save_layout: Callable[[Layout], None] = lambda layout: None
    # Is shown each page: the method, the address, the status and the HTML.
    witness: Callable[[str, str, int, bytes], None] | None = None


@dataclass(frozen=True)
class Anchor:
    """A post and its rank in the topic (0 is the first) when it was last seen."""

    post_id: int
    rank: int


@dataclass(frozen=True)
class SectionListing:
    """`own` are the topics that the herald started."""

    topics: Mapping[int, TopicSummary]
    unread_pms: int
    own: frozenset[int] = frozenset()


@dataclass(frozen=True)
class TopicReading:
    """Every post from `first_rank` to the end of the topic, oldest first, with no gap.

    `queued` are those of ours that await approval, which nobody else can see.
    """

    posts: list[Post]
    first_rank: int
    section: int
    title: str
    locked: bool
    queued: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Inbox:
    """`held` says that other PMs wait for room; `fullness` goes up to 1, if a page shows it.

    A PM that its sender took back is listed too, since it takes room until it is deleted.
    `overflowed` says that it is full on an engine that then drops the oldest.
    """

    envelopes: list[Envelope]
    held: bool
    fullness: float | None = None
    overflowed: bool = False

    @property
    def ids(self) -> list[int]:
        return sorted(envelope.id for envelope in self.envelopes)


@dataclass(frozen=True)
class Upload:
    """A file to attach to a reply, and the `text` that the reply has if the file is taken."""

    name: str
    content: bytes = field(repr=False)
    text: str


class Uploaded(Enum):
    ATTACHED = auto()
    REFUSED = auto()  # no right, too large, or no room left
    FAILED = auto()  # no answer that can be read


@dataclass(frozen=True)
class Receipt:
    """Where a post landed, which may be one that it was merged into.

    What awaits a moderator's approval has no id yet.
    """

    topic: int | None
    post: int | None
    upload: Uploaded | None = None


@dataclass(frozen=True)
class Attachment:
    """A PNG, JPEG, GIF, WebP or AVIF picture. `media_type` comes from its bytes."""

    content: bytes = field(repr=False)
    media_type: str


@dataclass(frozen=True)
class Directory:
    """Names by number: some of each, to choose from. Subsections may be missing."""

    sections: dict[int, str]
    members: dict[int, str]


@dataclass(frozen=True)
class Survey:
    """What the account may do, as far as pages show with nothing written. None: they do not say.

    `page_time` is the current time as a page shows it, read as the date of a post would be.
    `advice` is what only this engine needs changed.
    """

    opens_topics: bool | None = None
    replies: bool | None = None
    edits: bool | None = None
    attaches: bool | None = None
    sends_pms: bool | None = None
    needs_approval: bool | None = None
    inbox_size: int | None = None
    inbox_used: int | None = None
    page_time: datetime | None = None
    advice: tuple[Explained, ...] = ()


@dataclass(frozen=True)
class Limits:
    """What a board lets a message hold, and its length in characters."""

    sizes: bool = True
    links: bool = True
    pictures: bool = True
    shortest: int = 0
    longest: int | None = None


class Forum(Protocol):
    """A member's view of one forum.

    Every method logs in when it must, once at most, and raises only `ForumError`. A read is
    complete and made while logged in, or it raises. A write is never repeated when it may have
    gone in; pacing and looking for it afterwards are the caller's job. Texts come in the
    templates' BBCode, which the client adapts.
    """

    def close(self) -> None: ...

    def now(self) -> datetime:
        """The forum's own clock, from its last answer. Never ahead of it."""

    def me(self) -> Member:
        """The herald's account. Costs no request once a session is saved."""

    def find_member(self, name: str) -> Member | None: ...

    def directory(self) -> Directory:
        """From the index and the first page of the list of members, less the herald."""

    def is_new_member(self, member: int) -> bool:
        """Whether the forum shows him among those whom it limits until they have posted."""

    def measure_limits(self, section: int) -> Limits | None:
        """By previews, which write nothing. None on an engine where they tell nothing."""

    def tune(self) -> list[str] | None:
        """Give the account the stock style and full dates. Which of "style" and "dates" changed.

        None on an engine where the herald does not know how.
        """

    def survey(self, section: int | None) -> Survey:
        """Writes nothing. With no section, the rights that depend on one are None."""

    def list_section(
        self, section: int, wanted: Collection[int], since_post: int | None = None
    ) -> SectionListing:
        """List topics, page by page, until all the wanted ones are seen or the section ends.

        With `since_post`, all those that have a later post are wanted too.
        """

    def read_tail(self, topic: int, since: datetime, replies: int | None = None) -> TopicReading:
        """Its last pages, back to a post older than `since`. `replies` says where to look."""

    def read_topic(self, topic: int, since: Anchor | None = None) -> TopicReading:
        """Read from the anchor's post, or from the start if that post is no longer at its rank."""

    def topic_of(self, post: int) -> int | None:
        """Where that post is now. None if it is gone, or cannot be had."""

    def read_attachment(self, attachment: int) -> Attachment:
        """`OutOfReach` if it is gone, forbidden, too large or no picture.

        It opens whatever the account may: give it only a number found in `Post.images`.
        """

    def list_inbox(self) -> Inbox: ...

    def read_pm(self, pm: int) -> PrivateMessage | None:
        """None if its sender took it back."""

    def delete_pms(self, pms: Collection[int]) -> None: ...

    def release_held_pms(self) -> None: ...

    def open_topic(
        self, section: int, title: str, text: str, specimen: KnownPost | None = None
    ) -> Receipt:
        """The theme is learnt from a `specimen`, now and whenever it changes."""

    def reply(self, topic: int, text: str, upload: Upload | None = None) -> Receipt:
        """If the file is not taken, `text` is posted without it, and the receipt says so."""

    def edit(self, post: int, text: str) -> None: ...

    def send_pm(self, member: int, subject: str, text: str) -> None: ...

    def find_topic(self, section: int, reference: str) -> Receipt | None:
        """A topic that we lately opened there with `reference` in its first post."""

    def sent_pms(self) -> list[Envelope]:
        """The latest, in no set order."""

    def has_sent_pm(self, reference: str) -> bool | None:
        """Whether a PM with `reference` in its subject is among those. None: no copy is kept."""


# How the herald tells its own PMs from those that a person sent from its account.

_REFERENCE = re.compile(r"\(([0-9a-f]{8})\)")


def reference_of(subject: str) -> str | None:
    """That of one of the herald's PMs, which a reply keeps too."""
    found = _REFERENCE.search(subject)
    return found[1] if found else None
