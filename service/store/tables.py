"""The tables. A change here needs a migration, which a test checks."""

import re
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Any

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column


class Instant(TypeDecorator[datetime]):
    """Stored in UTC, since SQLite would drop a zone without converting."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is None:
            raise ValueError(f"{value} has no time zone")
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class AnyText(TypeDecorator[str]):
    """PostgreSQL refuses NUL, and both drivers a lone surrogate: each is stored as its number."""

    impl = Text
    cache_ok = True
    _MARK = "\ufdd0"  # Unicode keeps it for a program's internal use
    _UNFIT = re.compile(rf"[\0\ud800-\udfff{_MARK}]")
    _NUMBERED = re.compile(rf"{_MARK}([0-9a-f]{{4}})")

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and self._UNFIT.sub(lambda found: f"{self._MARK}{ord(found[0]):04x}", value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and self._NUMBERED.sub(lambda found: chr(int(found[1], 16)), value)


class Table(DeclarativeBase):
    # Named constraints are the only ones that a later migration can alter on SQLite.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {
        datetime: Instant,
        # On SQLite only an INTEGER key counts by itself, and it has 64 bits already.
        int: BigInteger().with_variant(Integer(), "sqlite"),
        str: AnyText,
        dict[str, Any]: JSON,
        list[str]: JSON,
        list[dict[str, Any]]: JSON,
    }


Key = Annotated[int, mapped_column(primary_key=True)]
Flag = Annotated[bool, mapped_column(default=False, server_default=false())]
OfForum = Annotated[str, mapped_column(ForeignKey("forums.name"))]
OfGame = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)]
OfTopic = Annotated[int, mapped_column(ForeignKey("topics.id", ondelete="CASCADE"))]


class ForumRow(Table):
    """What cron would otherwise forget about an account. Times are on this machine's clock."""

    __tablename__ = "forums"

    name: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[str | None]
    session: Mapped[dict[str, Any]] = mapped_column(default=dict)
    herald: Mapped[int | None]
    organisers: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # A salted hash of the credentials that the forum refused.
    refused: Mapped[str | None]
    failures: Mapped[int] = mapped_column(default=0)
    retry_at: Mapped[datetime | None]
    next_write_at: Mapped[datetime | None]
    # Only where PMs have a flood interval of their own.
    next_pm_at: Mapped[datetime | None]
    read_at: Mapped[datetime | None]
    inbox_read_at: Mapped[datetime | None]
    alerted_at: Mapped[datetime | None]
    # Seconds by which the forum's clock is ahead.
    skew: Mapped[float] = mapped_column(default=0.0)
    # Seconds by which the time of its answers is ahead of that of its posts, and the last letter
    # that was written before this was found.
    lag: Mapped[float] = mapped_column(default=0.0, server_default="0")
    lag_letter: Mapped[int] = mapped_column(default=0, server_default="0")
    # A change of `skew` that is not believed yet, and when it was first seen.
    jump: Mapped[float | None]
    jump_at: Mapped[datetime | None]
    ticked_at: Mapped[datetime | None]
    # The PMs that the account had before the herald; None until its inbox is first listed.
    old_pms: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))
    old_unread: Mapped[int] = mapped_column(default=0, server_default="0")
    # By id, a digest of the row of each PM that has been read and left in the inbox.
    read_pms: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    # Of the topics that the herald started, those up to this one are accounted for.
    newest_topic: Mapped[int] = mapped_column(default=0, server_default="0")
    # The board's theme and limits, as `service.worker.learnt` keeps them.
    learnt: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")
    # For each member whose texts were erased, until when his posts must not be stored again.
    forgotten: Mapped[dict[str, Any]] = mapped_column(default=dict, server_default="{}")


class MemberRow(Table):
    """Someone on a relay, where `id` stands for him. `number` is the forum's own id, if seen."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("forum", "number"),)

    id: Mapped[Key]
    forum: Mapped[OfForum]
    name: Mapped[str]
    number: Mapped[int | None]


class Hold(StrEnum):
    """Of a game whose topic has posts of ours that the database did not know."""

    NEW = "new"  # it has changed since it was last compared with them
    ASKED = "asked"  # the same, and the arbiter wants it to go on
    STALLED = "stalled"
    RETRACED = "retraced"
    LEFT = "left"  # for good


HELD = (Hold.NEW, Hold.ASKED, Hold.STALLED, Hold.RETRACED)


class GameRow(Table):
    """`record` is the game. The columns after it repeat what an idle tick or `status` must know."""

    __tablename__ = "games"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[Key]
    forum: Mapped[OfForum]
    game: Mapped[str]
    title: Mapped[str]
    speech: Mapped[str]
    opened_at: Mapped[datetime]
    version: Mapped[int] = mapped_column()
    record_version: Mapped[int]
    record: Mapped[dict[str, Any]] = mapped_column(deferred=True)

    summary: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    last_event_at: Mapped[datetime]
    phase_since: Mapped[datetime]
    ends_at: Mapped[datetime | None]
    nudge_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    # Since when trouble has kept its deadlines from falling.
    blocked_since: Mapped[datetime | None]
    # The inbox has overflowed, and its players have yet to be told.
    mail_lost: Mapped[Flag]
    hold: Mapped[str | None]
    held_at: Mapped[datetime | None]
    # On a relay: when an arbiter last said that he was up to date.
    confirmed_at: Mapped[datetime | None]
    tableau_post: Mapped[int | None]
    tableau_digest: Mapped[str | None]
    # When it was last edited, and since when it has needed to be again.
    tableau_at: Mapped[datetime | None]
    stale_since: Mapped[datetime | None]
    # Where the forum will not have it edited: when it may be posted anew.
    tableau_due: Mapped[datetime | None]
    # The players whose standing on the forum has been looked at.
    vetted: Mapped[list[int]] = mapped_column(JSON, default=list, server_default="[]")
    tableau_stale: Mapped[bool] = mapped_column(default=False)

    # The id of the fête that it is part of; and whether it has changed since that fête last heard.
    fete: Mapped[int | None] = mapped_column(index=True)
    unreported: Mapped[Flag]
    # A dice table has no tableau, and only the end of its topic is ever read.
    is_table: Mapped[Flag]
    # For one that watches a section, what `service.worker.read.sections` has seen of it; for those
    # that it opens in the section's topics, its id.
    watch: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    table_of: Mapped[int | None]
    # The key of the page that holds its rules.
    rules: Mapped[str | None]
    unranked: Mapped[Flag]

    __mapper_args__ = {"version_id_col": version}

    @property
    def ref(self) -> str:
        return f"{self.game}-{self.id}"


class TopicRow(Table):
    """`number` is the forum's own id, None until the herald has opened the topic."""

    __tablename__ = "topics"

    id: Mapped[Key]
    game_id: Mapped[OfGame]
    backstage: Mapped[bool]
    section: Mapped[int]
    number: Mapped[int | None]
    # As the section's list would show them if nothing had happened since the last read.
    last_post: Mapped[int | None]
    replies: Mapped[int | None]
    reread_at: Mapped[datetime | None]
    # A reply may yet be merged into its last post, which no list would show.
    may_merge: Mapped[Flag]
    # No picture is attached before this, since the forum did not take the last one.
    attach_from: Mapped[datetime | None]
    # If the game came to this topic in mid-play, since when its posts are moves.
    since: Mapped[datetime | None]
    # On a relay: the ranks of the posts that saved pages have shown, as [first, past the last].
    ranks_seen: Mapped[list[list[int]]] = mapped_column(JSON, default=list, server_default="[]")
    # The references of the last letters that were given up, any of which may yet turn up.
    withdrawn: Mapped[list[str]] = mapped_column(default=list, server_default="[]")


class PostRow(Table):
    """A post as last seen, to notice edits and deletions. `reference` marks the herald's own."""

    __tablename__ = "posts"
    __table_args__ = (Index(None, "topic_id", "rank"),)

    topic_id: Mapped[OfTopic] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    # For a post that was pasted, and so has a negative `number`: its id, once a page has shown it.
    alias: Mapped[int | None]
    # None once it has gone from the topic, and on a relay.
    rank: Mapped[int | None]
    author_id: Mapped[int | None]
    # The latest that its date allows.
    posted_at: Mapped[datetime]
    digest: Mapped[str]
    revision: Mapped[int] = mapped_column(default=0)
    # The replies merged into it: the piece at which each starts, its digest and its revision.
    additions: Mapped[list[dict[str, Any]]] = mapped_column(default=list, server_default="[]")
    reference: Mapped[str | None] = mapped_column(index=True)
    # For one of the herald's own: it awaits approval, and when it was last seen to.
    queued: Mapped[bool] = mapped_column(default=False)
    hidden_at: Mapped[datetime | None]


class StrayRow(Table):
    """A post of the herald's that no letter accounted for, written between `time` and `latest`."""

    __tablename__ = "strays"

    id: Mapped[Key]
    game_id: Mapped[OfGame]
    topic_id: Mapped[OfTopic]
    post: Mapped[int]
    reference: Mapped[str] = mapped_column(index=True)
    time: Mapped[datetime]
    latest: Mapped[datetime]
    rolled: Mapped[int]
    is_last: Mapped[bool]
    settled: Mapped[Flag]


class Source(StrEnum):
    """In the order in which messages of the same second are applied."""

    POST = "post"
    PM = "pm"
    COMMAND_LINE = "say"
    CONSOLE = "console"


class MessageRow(Table):
    """One revision of a message, as first read. `outcome` is None until it has been applied."""

    __tablename__ = "messages"
    __table_args__ = (Index(None, "forum", "source", "number"), Index(None, "forum", "outcome"))

    id: Mapped[Key]
    forum: Mapped[OfForum]
    source: Mapped[str]
    number: Mapped[int | None]
    # From 1 for the replies merged into a post.
    part: Mapped[int] = mapped_column(default=0, server_default="0")
    revision: Mapped[int] = mapped_column(default=0)
    topic_id: Mapped[OfTopic | None]
    game_id: Mapped[OfGame | None]
    author_id: Mapped[int | None]
    author: Mapped[str]
    time: Mapped[datetime]
    # Where dates are coarse, it was written between `time` and this.
    latest: Mapped[datetime | None]
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str]
    images: Mapped[list[dict[str, Any]]] = mapped_column(default=list, server_default="[]")
    deleted: Mapped[bool] = mapped_column(default=False)
    # On a relay: it came with no hour, and `latest` is when it was brought.
    undated: Mapped[Flag]
    outcome: Mapped[str | None]


class RollRow(Table):
    __tablename__ = "rolls"

    game_id: Mapped[OfGame] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    faces: Mapped[int]
    value: Mapped[int]


class Fate(StrEnum):
    IN_DOUBT = "in doubt"  # recorded, and perhaps sent
    QUEUED = "queued"  # taken by the forum, for a moderator to approve
    UNKNOWN = "unknown"  # it could not be looked for: the arbiter is asked
    SENT = "sent"
    REJECTED = "rejected"
    LOST = "lost"  # it was out, and has gone from its topic


UNSETTLED = (Fate.IN_DOUBT, Fate.QUEUED, Fate.UNKNOWN)


class LetterRow(Table):
    """A post or a PM, word for word, recorded before the first attempt to send it."""

    __tablename__ = "letters"

    id: Mapped[Key]
    forum: Mapped[OfForum]
    game_id: Mapped[OfGame | None]
    topic_id: Mapped[OfTopic | None]
    member: Mapped[int | None]
    reference: Mapped[str] = mapped_column(unique=True)
    subject: Mapped[str]
    text: Mapped[str]
    is_tableau: Mapped[bool]
    announces: Mapped[list[str]]
    fate: Mapped[str] = mapped_column(index=True)
    written_at: Mapped[datetime]
    seen_from: Mapped[datetime | None]
    sent_at: Mapped[datetime | None]
    # The post that holds it.
    post: Mapped[int | None]
    # Its game has yet to hear that it is settled.
    untold: Mapped[bool] = mapped_column(default=False, index=True)
    look_at: Mapped[datetime | None]
    failed_looks: Mapped[int] = mapped_column(default=0)
    # It was looked for before its reader could have deleted it, and was not there.
    missed_at_once: Mapped[Flag]


class NoticeRow(Table):
    """Something to say, in a topic or to a member. It is in the outbox while it has no letter."""

    __tablename__ = "notices"
    __table_args__ = (Index(None, "letter_id", "forum"),)

    id: Mapped[Key]
    forum: Mapped[OfForum]
    game_id: Mapped[OfGame | None]
    topic_id: Mapped[OfTopic | None]
    member: Mapped[int | None]
    priority: Mapped[int]
    wait: Mapped[str | None]
    slot: Mapped[str | None]
    version: Mapped[int]
    body: Mapped[dict[str, Any]]
    letter_id: Mapped[int | None] = mapped_column(ForeignKey("letters.id", ondelete="SET NULL"))
    attempts: Mapped[int] = mapped_column(default=0)
    not_before: Mapped[datetime | None]
    queued_at: Mapped[datetime | None]
    # For a refusal or a question that its reader has yet to act on, when he wrote.
    asked_at: Mapped[datetime | None]


class TroubleRow(Table):
    """Something wrong that lasts, kept so that it is told once and shown by `status`."""

    __tablename__ = "troubles"
    __table_args__ = (UniqueConstraint("forum", "key", "game_id"),)

    id: Mapped[Key]
    forum: Mapped[OfForum]
    game_id: Mapped[OfGame | None]
    key: Mapped[str]
    english: Mapped[str]
    french: Mapped[str]
    since: Mapped[datetime]
    stops_clocks: Mapped[bool]
    told: Mapped[bool] = mapped_column(default=False)


class DraftRow(Table):
    """The form that an organiser is filling in by PM."""

    __tablename__ = "drafts"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    organiser: Mapped[int] = mapped_column(primary_key=True)
    game: Mapped[str]
    fields: Mapped[dict[str, Any]]
    previewed: Mapped[bool] = mapped_column(default=False)


class KeptGameRow(Table):
    """A game that the forum's organisers have made. `document` is what its file would hold."""

    __tablename__ = "kept_games"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    document: Mapped[dict[str, Any]]
    removed: Mapped[Flag]


class PageRow(Table):
    """A post that belongs to no game: some rules, or the hall of fame."""

    __tablename__ = "pages"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    section: Mapped[int]
    text: Mapped[str] = mapped_column(default="")
    reference: Mapped[str]
    topic: Mapped[int | None]
    post: Mapped[int | None]
    # When the forum is next to be brought into line with it. None if it is.
    due_at: Mapped[datetime | None]
    attempts: Mapped[int] = mapped_column(default=0)
    # The forum has taken it, for a moderator to approve.
    queued: Mapped[Flag]


class SeasonRow(Table):
    """It holds the games that ended since the one before was closed."""

    __tablename__ = "seasons"

    id: Mapped[Key]
    forum: Mapped[OfForum]
    name: Mapped[str]
    scale: Mapped[dict[str, Any]]
    closed_at: Mapped[datetime | None]


class SheetRow(Table):
    """What overrides the characteristics that a member's games remember."""

    __tablename__ = "sheets"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    member: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(default="")
    # By an arbiter.
    fixed: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # What he gave before this is forgotten.
    erased_at: Mapped[datetime | None]


class EntryRow(Table):
    """A line of a game's journal: a message or a deadline, and what came of it."""

    __tablename__ = "entries"

    id: Mapped[Key]
    game_id: Mapped[OfGame]
    time: Mapped[datetime]
    message_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"))
    # For a deadline, the labels of the waits that it ended.
    ended: Mapped[list[str]] = mapped_column(default=list)
    # Notices that say what was understood or refused. The outbox drops its own when overtaken.
    version: Mapped[int]
    notices: Mapped[list[dict[str, Any]]]
    rolls: Mapped[list[dict[str, Any]]]


class TraceRow(Table):
    """Something that a game was given, in order: enough to play it again, with the messages."""

    __tablename__ = "traces"
    __table_args__ = (Index(None, "game_id", "kind"), Index(None, "message_id"))

    id: Mapped[Key]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    kind: Mapped[str]
    message_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"))
    body: Mapped[dict[str, Any]]


class DeedRow(Table):
    """One change of a game, in order. A way back replaces the last ones."""

    __tablename__ = "deeds"

    id: Mapped[Key]
    game_id: Mapped[OfGame]
    version: Mapped[int]
    body: Mapped[dict[str, Any]]


class PassRow(Table):
    """A login link, or the session that it opened. Only a hash of its token is kept here."""

    __tablename__ = "passes"

    digest: Mapped[str] = mapped_column(primary_key=True)
    is_link: Mapped[bool]
    forum: Mapped[OfForum]
    member: Mapped[int]
    name: Mapped[str]
    expires_at: Mapped[datetime]


class FormRow(Table):
    """A form of the console that has acted, or is acting. `showing` is the page that held it."""

    __tablename__ = "forms"

    digest: Mapped[str] = mapped_column(primary_key=True)
    showing: Mapped[str] = mapped_column(index=True)
    time: Mapped[datetime]
    # Where its answer is.
    location: Mapped[str | None]


class PictureRow(Table):
    """An attachment as it was when its post was accepted, since its author can swap it later."""

    __tablename__ = "pictures"

    game_id: Mapped[OfGame] = mapped_column(primary_key=True)
    attachment: Mapped[int] = mapped_column(primary_key=True)
    author_id: Mapped[int | None]
    attempts: Mapped[int] = mapped_column(default=0)
    media_type: Mapped[str | None]
    content: Mapped[bytes | None] = mapped_column(deferred=True)


class WordListRow(Table):
    """One of a forum's own lists for the hints, once it differs from the built-in one."""

    __tablename__ = "word_lists"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    words: Mapped[list[str]]


class RateLimitRow(Table):
    """How often a member has lately called for an answer. Times are those of his messages."""

    __tablename__ = "rations"

    forum: Mapped[OfForum] = mapped_column(primary_key=True)
    member: Mapped[int] = mapped_column(primary_key=True)
    hour_since: Mapped[datetime]
    posts: Mapped[int] = mapped_column(default=0)
    pms: Mapped[int] = mapped_column(default=0)
    # Since the last of his messages that changed something.
    fruitless: Mapped[int] = mapped_column(default=0)
    last_at: Mapped[datetime]
    # Whether the last one got anything back, be it a warning.
    answered: Mapped[bool] = mapped_column(default=True)
    warned_at: Mapped[datetime | None]
