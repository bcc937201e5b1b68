"""A section that is watched for dice: its list says which topics have moved, and only their ends
are read. The first roll in a topic opens a table there, which is then read like any game.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Select, select
from sqlalchemy.orm import Session, aliased

from parsers.pages.model import Post, TopicSummary
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide
from service.forums.interface import SectionListing
from service.store.tables import GameRow, LetterRow, TopicRow
from service.worker.forum_context import ForumContext
from service.worker.read import recovery

# Some forums date a post to the minute.
_COARSE = timedelta(minutes=1)
_GROWTH_SEEN_EVERY = timedelta(minutes=3)
_NOTED_EVERY = timedelta(minutes=15)
# For a table whose only roll was refused, and whose seed's clock has therefore never started.
_UNUSED_FOR = timedelta(days=3)


@dataclass(frozen=True)
class Growing:
    post: int
    posted_at: datetime
    looked_at: datetime


@dataclass(frozen=True)
class Watch:
    """As a game's `watch` keeps it. `topics` are the rows last listed, less running games'."""

    looked_at: datetime
    newest_post: int
    topics: dict[int, TopicSummary]
    # Those of running games, which may end before the next look.
    held: frozenset[int] = frozenset()
    # Those whose last post may yet grow by a merged reply, which no list shows.
    growing: dict[int, Growing] = field(default_factory=dict)

    def kept(self) -> dict[str, Any]:
        kept: dict[str, Any] = TypeAdapter(Watch).dump_python(self, mode="json")
        return kept


def watch_of(game: GameRow) -> Watch:
    return TypeAdapter(Watch).validate_python(game.watch)


def newest_post(listing: SectionListing) -> int:
    return max((row.last_post_id or 0 for row in listing.topics.values()), default=0)


def watching(tx: Session, forum: str) -> dict[int, GameRow]:
    """By section."""
    running = select(TopicRow.section, GameRow).join(GameRow).filter_by(forum=forum)
    rows = tx.execute(running.where(GameRow.watch.is_not(None), GameRow.finished_at.is_(None)))
    return dict(rows.all())


def idle_tables(forum: str, now: datetime) -> Select[int]:
    """Those of a section that is no longer watched, and those that never rolled."""
    parent = aliased(GameRow)
    unused = GameRow.ends_at.is_(None) & (GameRow.last_event_at < now - _UNUSED_FOR)
    tables = select(GameRow.id).filter_by(forum=forum, finished_at=None, hold=None)
    tables = tables.join(parent, parent.id == GameRow.table_of)
    return tables.where(parent.finished_at.is_not(None) | unused)


def look(context: ForumContext, game: GameRow, listing: SectionListing, now: datetime) -> None:
    """`now` is no later than the listing."""
    watch = watch_of(game)
    with context.db.reading() as tx:
        own = select(TopicRow.number, GameRow.finished_at).join(GameRow)
        own = own.where(GameRow.forum == context.name, TopicRow.number.in_(listing.topics))
        ends = dict(tx.execute(own.order_by(TopicRow.id)).all())
    # A running game's topic is that game's to read.
    free = {topic: row for topic, row in listing.topics.items() if ends.get(topic, now)}
    growing = {topic: last for topic, last in watch.growing.items() if topic in free}
    for topic, row in free.items():
        known, ended, since = watch.topics.get(topic), ends.get(topic), watch.looked_at
        after = (known.last_post_id or 0) if known else watch.newest_post
        if known is None and ended and (topic in watch.held or ended > since):
            since, after = max(ended, game.opened_at), 0
        has_moved = row != known and (row.last_post_id or after + 1) > after
        last = growing.get(topic)
        try:
            if has_moved or (last and now - last.looked_at >= _GROWTH_SEEN_EVERY):
                posts = _look_into(context, game, topic, row, since, after, last)
                growing.pop(topic, None)
                if posts and context.merge_window and now < posts[-1].time + context.merge_window:
                    growing[topic] = Growing(posts[-1].id, posts[-1].time, now)
        except Unavailable as error:
            # The look is made again, lest a roll be missed; but not for ever, for one broken page.
            if is_forum_wide(error):
                raise
            if now - watch.looked_at < 2 * _NOTED_EVERY:
                return
    held = frozenset(listing.topics.keys() - free.keys())
    seen = Watch(now, max(newest_post(listing), watch.newest_post), free, held, growing)
    if replace(watch, looked_at=now) != seen or now - watch.looked_at > _NOTED_EVERY:
        with context.db.writing() as tx:
            tx.get_one(GameRow, game.id).watch = seen.kept()


def _look_into(
    context: ForumContext,
    game: GameRow,
    topic: int,
    row: TopicSummary,
    since: datetime,
    after: int,
    last: Growing | None,
) -> list[Post]:
    """The end of the topic."""
    start = min(since, last.posted_at) if last else since
    try:
        reading = context.forum.read_tail(topic, start - _COARSE, row.replies)
    except OutOfReach:
        return []
    fresh = [
        post
        for post in reading.posts
        if (post.id > after and post.time + post.precision > since)
        or (last and post.id == last.post and post.pieces)
    ]
    if fresh := _unanswered(context, fresh):
        from service.worker.admin import dice_tables  # not for an idle tick to load

        dice_tables.open_if_asked(context, game, topic, reading, fresh)
    return reading.posts


def _unanswered(context: ForumContext, posts: list[Post]) -> list[Post]:
    """After a restore, the topic may show that a table of which we know nothing has rolled."""
    herald, unanswered = context.forum.me().id, list[Post]()
    with context.db.reading() as tx:
        for post in posts:
            references = [mark.reference for mark in recovery.marks_of(post)]
            known = select(LetterRow.id).where(LetterRow.reference.in_(references))
            if post.author_id == herald and references and not tx.scalar(known.limit(1)):
                unanswered.clear()
            elif post.author_id not in (herald, None):
                unanswered.append(post)
    return unanswered
