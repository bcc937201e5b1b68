"""What the practice forum keeps."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, IntEnum, auto

GUEST = 1


class Refusal(Exception):
    """The board does not allow this. The reason is in French, as members read it."""


@dataclass
class Member:
    """Without a password, a member exists only for the Python API."""

    id: int
    name: str
    password: str | None = field(repr=False)
    newly_registered: bool = False
    accepts_pms: bool = True
    iso_dates: bool = False
    signature: str = ""
    sees_images: bool = True
    failed_logins: int = 0
    last_write: datetime | None = None


@dataclass
class Section:
    id: int
    name: str
    readable: bool = True
    allows_topics: bool = True
    allows_replies: bool = True
    allows_edits: bool = True


@dataclass(frozen=True)
class Attachment:
    id: int
    name: str
    content: bytes = field(repr=False)

    @property
    def is_picture(self) -> bool:
        return self.name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif"))


@dataclass
class Post:
    """`text` is BBCode. A guest has a name and no `author`."""

    id: int
    topic: int
    author: int | None
    time: datetime
    text: str
    approved: bool = True
    guest_name: str = ""
    noted_edits: int = 0
    attachments: tuple[Attachment, ...] = ()
    smilies: bool = True
    magic_links: bool = True


class Rank(IntEnum):
    """Stickies head the first page of a section; announcements, every page."""

    ORDINARY = auto()
    STICKY = auto()
    ANNOUNCEMENT = auto()


@dataclass
class Topic:
    """`shadows` are the sections that it was moved from, and that still list it."""

    id: int
    section: int
    title: str
    rank: Rank = Rank.ORDINARY
    locked: bool = False
    posts: list[Post] = field(default_factory=list)
    shadows: set[int] = field(default_factory=set)

    def seen_by(self, member: int | None) -> list[Post]:
        """Approved posts, and the member's own that await approval."""
        return [p for p in self.posts if p.approved or (member is not None and p.author == member)]


class Place(Enum):
    """Where a PM is, on its recipient's side."""

    ON_ITS_WAY = auto()
    HELD = auto()
    INBOX = auto()
    DELETED = auto()


@dataclass
class Pm:
    """`text` is BBCode."""

    id: int
    sender: int
    recipient: int
    time: datetime
    subject: str
    text: str
    place: Place = Place.ON_ITS_WAY
    unread: bool = True
    withdrawn: bool = False
    kept_by_sender: bool = True
    smilies: bool = True
    magic_links: bool = True
