"""What every engine's pages are read into."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from parsers.errors import Explained

SECOND, MINUTE = timedelta(seconds=1), timedelta(minutes=1)
# Invisible. The herald writes it to disarm tags, and players copy the herald.
WORD_JOINER = "\u2060"
# phpBB draws it above a signature, where a theme gives that no tag of its own.
SIGNATURE_RULE = "_" * 17


class PageNotUnderstood(Explained):
    """The page is not what was asked for, or its theme is unknown. Never an empty result."""


@dataclass(frozen=True)
class Member:
    id: int
    name: str


@dataclass(frozen=True)
class Image:
    """Shown or linked at a web `address`, or the forum's `attachment` of that number, if known."""

    address: str = ""
    attachment: int | None = None


@dataclass(frozen=True)
class Piece:
    text: str
    images: tuple[Image, ...] = ()
    # As `Post.marked`.
    marked: str = field(default="", compare=False)


@dataclass(frozen=True)
class Post:
    """`text` is the author's own words: no quote, struck-out text, signature or notice.

    `time` is rounded down to `precision`. Where the engine merges replies, an edited post that
    holds the rule by which it joins them has `pieces`: what stands between those rules.
    """

    id: int
    author_id: int | None
    author: str
    time: datetime
    text: str
    images: tuple[Image, ...] = field(default=(), kw_only=True)
    precision: timedelta = field(default=SECOND, kw_only=True)
    pieces: tuple[Piece, ...] = field(default=(), kw_only=True)
    # The text with its code blocks and quoted sheets in their BBCode tags, if it has any.
    marked: str = field(default="", kw_only=True, compare=False, repr=False)


@dataclass(frozen=True)
class PrivateMessage(Post):
    subject: str


@dataclass(frozen=True)
class Envelope:
    """A row of a folder of PMs. `member` is the other party, if the row links to him.

    `is_read` is False where an engine's rows may not say; `date` is as shown, where they never do.
    """

    id: int
    subject: str
    member: int | None
    is_read: bool
    date: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class TopicSummary:
    """A row of a section's topic list: enough to tell that a topic has changed. None: not shown."""

    last_post_id: int | None
    replies: int | None


@dataclass(frozen=True)
class TopicRow:
    """The shadow that a moved topic leaves in a section has that topic's id.

    `starter` is None for a guest, and in a theme that does not say.
    """

    topic: int
    starter: int | None
    summary: TopicSummary
