"""Finding out what is new, in as few requests as will do."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from parsers.pages.model import TopicSummary
from service.forums.errors import OutOfReach, Unavailable, is_forum_wide
from service.store.tables import HELD, Fate, GameRow, Hold, LetterRow, MessageRow, PostRow, TopicRow
from service.worker import troubles
from service.worker.forum_context import ForumContext
from service.worker.read import inbox, recovery, sections, timekeeping, topics

INBOX_EVERY = timedelta(minutes=5)
# A finished game still answers late posts for this long, and longer waits to post its result.
WATCHED_AFTER_END = timedelta(days=3)
_WATCHED_WHILE_UNSAID = timedelta(days=60)


@dataclass(frozen=True)
class Reading:
    """Nothing dated up to `horizon` can have been missed for the games in `thorough`.

    On a relay, it is a reading of `only` one game, and says nothing of the others.
    """

    horizon: datetime
    thorough: frozenset[int]
    only: int | None = None


class Reader:
    def __init__(self, context: ForumContext) -> None:
        self._context = context
        self._forum_is_up = False
        with context.db.reading() as tx:
            self._watched = _watched(context, tx)
            self._sections = sections.watching(tx, context.name)
            self._troubles = troubles.current(tx, context)
            self._row = context.row(tx)

    def read(self) -> Reading:
        """List the sections, and read only what they show to have changed or what is due."""
        context, now = self._context, self._context.clock.now()
        horizon, summaries, unread_pms = self._list_sections()
        due = self._due(horizon) if horizon else set()
        for topic, game in self._watched:
            summary = summaries.get(topic.number or 0)
            is_time = topic.reread_at is None or topic.reread_at <= now
            if game.id in due:
                wanted = whole_phase = True
            elif self._is_troubled(topic):
                wanted = whole_phase = is_time
            else:
                # A topic that its section no longer lists has moved, or gone.
                is_lost = summary is None and not game.is_table
                whole_phase = not game.finished_at and (is_time or is_lost)
                if game.table_of:  # a section's list shows all but the edits
                    whole_phase &= game.last_event_at + topics.EDITS_SEEN_FOR > now
                wanted = whole_phase or topic.may_merge or _has_changed(topic, summary)
            if wanted and not self._read_topic(topic, whole_phase=whole_phase):
                due.discard(game.id)
            elif wanted and summary and (summary.last_post_id is None or game.is_table):
                # The count is then all there is to go by, and it may leave out what pages show.
                with context.db.writing() as tx:
                    tx.get_one(TopicRow, topic.id).replies = summary.replies
        with context.db.reading() as tx:
            row = context.row(tx)
        is_time = row.inbox_read_at is None or row.inbox_read_at + INBOX_EVERY <= now
        if due or is_time or unread_pms not in (0, row.old_unread):
            is_crowded = inbox.read(context)
            horizon = horizon or timekeeping.note_contact(context)
            self._date_announcements()
            if row.read_at and now - row.read_at > context.config.unread_limit:
                self._look_back(is_crowded=is_crowded)
        return Reading(self._corrected(horizon or now), frozenset(due))

    def read_for_resolution(self) -> Reading:
        """After a first reading, for the waits that what was read has brought to an end."""
        horizon = self._context.forum_now()
        due = self._due(horizon)
        for topic, game in self._watched:
            if game.id in due and not self._read_topic(topic, whole_phase=True):
                due.discard(game.id)
        if due:
            inbox.read(self._context)
        return Reading(self._corrected(horizon), frozenset(due))

    def _corrected(self, horizon: datetime) -> datetime:
        """The reading may have shown that posts are dated by another clock."""
        with self._context.db.reading() as tx:
            found = self._context.row(tx).lag - self._row.lag
        return horizon - timedelta(seconds=max(found, 0))

    def _date_announcements(self) -> None:
        """Before a PM is held to predate a post of ours, see how the forum has dated that post."""
        pending = select(func.min(MessageRow.time)).filter_by(forum=self._row.name, outcome=None)
        is_read = select(PostRow.number).filter_by(
            topic_id=LetterRow.topic_id, number=LetterRow.post
        )
        later = select(LetterRow.topic_id).filter_by(forum=self._row.name, fate=Fate.SENT)
        later = later.where(LetterRow.sent_at > pending.scalar_subquery(), ~is_read.exists())
        with self._context.db.reading() as tx:
            undated = set(tx.scalars(later))
        for topic, _ in self._watched:
            if topic.id in undated and not self._is_troubled(topic):
                self._read_topic(topic, whole_phase=False)

    def _look_back(self, *, is_crowded: bool) -> None:
        """After an absence, which is how a restore looks from within."""
        forgotten = recovery.among_sent_pms(self._context)
        with self._context.db.writing() as tx:
            recovery.forget_old(tx, self._context)
            for _, watched in self._watched:
                if is_crowded and watched.ref in forgotten:  # orders may have gone to make room
                    game = tx.get_one(GameRow, watched.id)
                    troubles.stop_clocks(tx, self._context, game)
                    game.mail_lost = game.blocked_since is not None

    def _list_sections(self) -> tuple[datetime | None, dict[int, TopicSummary], int]:
        context = self._context
        listed: dict[int, set[int]] = defaultdict(set, {one: set() for one in self._sections})
        for topic, game in self._watched:
            sought = not (game.finished_at or game.is_table or self._is_troubled(topic))
            listed[topic.section].update([topic.number or 0] if sought else [])
        horizon, summaries, unread_pms = None, dict[int, TopicSummary](), 0
        own = set[int]()
        for section, wanted in listed.items():
            key, watcher, listing = f"section {section}", self._sections.get(section), None
            since_post = sections.watch_of(watcher).newest_post if watcher else None
            try:
                listing = context.forum.list_section(section, wanted, since_post)
            except OutOfReach:
                pass
            except Unavailable as error:
                self._raise_if_forum_is_down(error)
                with context.db.writing() as tx:
                    troubles.report(tx, context, key, error)
            else:
                summaries |= listing.topics
                own |= listing.own
                unread_pms = listing.unread_pms
                if key in self._troubles:
                    with context.db.writing() as tx:
                        troubles.clear(tx, context, key)
            horizon = horizon or timekeeping.note_contact(context)
            if watcher and listing:
                sections.look(context, watcher, listing, horizon)
        recovery.among_topics(context, own)
        return horizon, summaries, unread_pms

    def _due(self, horizon: datetime) -> set[int]:
        """The games that a thorough reading would let go on."""
        query = select(GameRow.id).filter_by(forum=self._context.name).where(troubles.clock_runs())
        ended = or_(GameRow.ends_at <= horizon, GameRow.blocked_since.is_not(None))
        goes_on = GameRow.hold.in_((Hold.NEW, Hold.ASKED)) | (GameRow.hold.is_(None) & ended)
        with self._context.db.reading() as tx:
            return set(tx.scalars(query.where(goes_on)))

    def _is_troubled(self, topic: TopicRow) -> bool:
        return troubles.unreadable(topic.id) in self._troubles

    def _read_topic(self, topic: TopicRow, *, whole_phase: bool) -> bool:
        try:
            return topics.read(self._context, topic, whole_phase=whole_phase)
        except Unavailable as error:
            self._raise_if_forum_is_down(error)
            if topics.follow(self._context, topic):
                return True
            topics.note_failure(self._context, topic, error)
            return False

    def _raise_if_forum_is_down(self, error: Unavailable) -> None:
        """If the inbox can be read, one page that fails is only its own games' trouble."""
        if is_forum_wide(error):
            raise error
        if not self._forum_is_up:
            inbox.read(self._context)
            self._forum_is_up = True


def _has_changed(topic: TopicRow, summary: TopicSummary | None) -> bool:
    if summary is None:
        return False
    pairs = ((summary.last_post_id, topic.last_post), (summary.replies, topic.replies))
    return any(listed not in (None, known) for listed, known in pairs)


def _watched(context: ForumContext, tx: Session) -> list[tuple[TopicRow, GameRow]]:
    now = context.forum_time(tx)
    rows = tx.execute(
        select(TopicRow, GameRow)
        .join(GameRow)
        .where(GameRow.forum == context.name, TopicRow.number.is_not(None))
        .where(
            GameRow.finished_at.is_(None)
            | GameRow.hold.in_(HELD)
            | (GameRow.finished_at > now - WATCHED_AFTER_END)
            | ((GameRow.finished_at > now - _WATCHED_WHILE_UNSAID) & troubles.has_more_to_say())
        )
        .order_by(TopicRow.id)
    ).all()
    # A finished game leaves its topic to the next one that is opened there.
    latest = {topic.number: game.id for topic, game in rows}
    return [
        (topic, game)
        for topic, game in rows
        if not game.finished_at or latest[topic.number] == game.id
    ]
