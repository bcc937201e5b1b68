"""What pages are read into, and what is known of a theme beforehand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo

from parsers.errors import Explained

# What every engine's pages are read into.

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


# What is configured or learnt of a forum's pages, where they differ from its engine's own.


@dataclass(frozen=True)
class KnownPost:
    """A topic's first, by the herald, with its first and last words. A forum may give one id."""

    author: str
    time: datetime
    opening: str
    ending: str
    topic: int | None = None
    post: int | None = None


@dataclass(frozen=True)
class Layout:
    """What a known post has taught: where a post has its text, its author's name and its date.

    These are empty where the theme is read without them. `day_first` is None if dates do not say.
    """

    source: KnownPost
    body: str = ""
    name: str = ""
    date: str = ""
    day_first: bool | None = None


@dataclass(frozen=True)
class Theme:
    """`selectors` replace the engine's of the same names. `date_formats` are PHP's patterns, tried
    before the usual ones. `zone` serves for pages that do not state their own.
    """

    selectors: Mapping[str, str] = field(default_factory=dict)
    date_formats: tuple[str, ...] = ()
    zone: tzinfo = UTC
    layout: Layout | None = None

    @property
    def day_first(self) -> bool | None:
        return self.layout.day_first if self.layout else None


STOCK = Theme()
