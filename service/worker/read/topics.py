"""Reading one topic, and keeping track of whether it can be played in."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from parsers.errors import Explained, Invalid, _
from parsers.pages.model import Post
from service.forums.errors import ForumError, OutOfReach, is_forum_wide
from service.forums.interface import Anchor, TopicReading
from service.store.tables import Fate, GameRow, LetterRow, MessageRow, PostRow, TopicRow, TroubleRow
from service.worker import forum_context, troubles
from service.worker.forum_context import JUMP, ForumContext
from service.worker.read import recovery, timekeeping
from service.worker.read.recovery import TABLEAU
from service.worker.read.topic_changes import TopicChanges

# Which topic a number or an address names, if a game may be played there.


def free_topic(tx: Session, context: ForumContext, written: str, taken: int | None = None) -> int:
    """The topic of that number or address, if no game is being played in it."""
    number = (
        int(written)
        if written.isdecimal() and len(written) < 10
        else context.dialect.topic_in(written)
    )
    if not number:
        raise Invalid(
            _(
                "topic: {written!r} is neither a topic's number nor its address on this forum.",
                written=written,
            )
        )
    live = select(GameRow.id).join(TopicRow).where(GameRow.finished_at.is_(None))
    in_use = tx.scalar(live.where(GameRow.forum == context.name, TopicRow.number == number))
    if in_use or number == taken:
        raise Invalid(
            _("topic: topic {number} already holds a game; choose another.", number=number)
        )
    return number


# Reading one topic, and keeping track of whether it can be played in.

REREAD_EVERY = timedelta(minutes=15)
# At a dice table. An edit shows in no list, so each costs a read.
EDITS_SEEN_FOR = timedelta(days=2)
_RECHECK_EVERY = timedelta(minutes=5)
_LOCKED = Explained(_("The topic is locked; have it unlocked, or have the arbiter stop the game."))


def read(context: ForumContext, topic: TopicRow, *, whole_phase: bool) -> bool:
    """`fetch`, and keep track of whether players can post there. Returns that."""
    try:
        locked = fetch(context, topic, whole_phase=whole_phase).locked
        trouble = (_LOCKED, "topic_locked") if locked else None
    except OutOfReach as error:
        if follow(context, topic):
            return True
        trouble = error, "topic_out_of_reach"
    key = troubles.unreadable(topic.id)
    with context.db.writing() as tx:
        if trouble:
            _note_trouble(tx, context, topic, *trouble)
        elif key in troubles.current(tx, context):
            troubles.clear(tx, context, key, troubles.uneditable(topic.game_id))
    return trouble is None


def follow(context: ForumContext, topic: TopicRow) -> bool:
    """Whether it was merged into another topic, which has now been read in its place."""

    own = select(LetterRow).filter_by(topic_id=topic.id).where(LetterRow.post.is_not(None))
    with context.db.reading() as tx:
        letter = tx.scalar(own.order_by(LetterRow.id.desc()).limit(1))
    try:
        number = context.forum.topic_of(letter.post) if letter and letter.post else None
        reading = context.forum.read_topic(number) if number and number != topic.number else None
    except ForumError as error:
        if is_forum_wide(error):
            raise
        return False
    if not (letter and number and reading and follow_letter(context, letter, number, reading)):
        return False
    topic.number = number
    return read(context, topic, whole_phase=True)


def fetch(context: ForumContext, topic: TopicRow, *, whole_phase: bool) -> TopicReading:
    """Read and store from the last known post, or from the start of the open phase."""
    with context.db.reading() as tx:
        anchor = _anchor(tx, topic, _open_since(tx, topic) if whole_phase else None)
        tail = _tail_of_a_table(tx, context, topic, whole_phase=whole_phase)
    if tail:
        reading = context.forum.read_tail(topic.number or 0, tail, topic.replies)
    else:
        reading = context.forum.read_topic(topic.number or 0, anchor)
    timekeeping.compare_with_posts(context, topic, reading.posts)
    herald, seen_at = context.forum.me().id, context.forum_now()
    reading = replace(reading, posts=_none_in_the_future(reading.posts, seen_at))
    with context.db.writing() as tx:
        row = tx.get_one(TopicRow, topic.id)
        recovery.check_is_ours(tx, row, reading)
        keep(tx, context, row, reading, herald, seen_at)
        recovery.find_strays(tx, context, row, reading.posts, seen_at)
        recovery.post_again(tx, context, row, reading)
        if whole_phase:
            row.reread_at = context.clock.now() + REREAD_EVERY
    own = (post for post in reading.posts if post.author_id == herald)
    recovery.note(context, {m.game for post in own for m in recovery.marks_of(post) if m.game})
    return reading


def _tail_of_a_table(
    tx: Session, context: ForumContext, topic: TopicRow, *, whole_phase: bool
) -> datetime | None:
    """From when a dice table's topic is read. None for any other game's."""
    game = tx.get_one(GameRow, topic.game_id)
    if not game.is_table:
        return None
    last = tx.scalar(select(func.max(PostRow.posted_at)).filter_by(topic_id=topic.id))
    since = last or game.opened_at
    since = min(since, context.forum_time(tx) - EDITS_SEEN_FOR) if whole_phase else since
    return max(since, game.opened_at) - timedelta(minutes=1)


def keep_from(
    tx: Session,
    context: ForumContext,
    topic: TopicRow,
    reading: TopicReading,
    first: Post,
    now: datetime,
) -> None:
    """For a game that begins with that post. Others of the same minute may come before it."""
    keep(tx, context, topic, reading, context.row(tx).herald or 0, now)
    earlier = [post.id for post in reading.posts[: reading.posts.index(first)]]
    past = update(MessageRow).filter_by(topic_id=topic.id).where(MessageRow.number.in_(earlier))
    tx.execute(past.values(outcome="ignored"))


def _none_in_the_future(posts: list[Post], now: datetime) -> list[Post]:
    """Those that were written before the forum's clock was put back."""
    return [replace(post, time=now) if post.time > now + JUMP else post for post in posts]


def keep(
    tx: Session,
    context: ForumContext,
    topic: TopicRow,
    reading: TopicReading,
    herald: int,
    now: datetime,
) -> None:
    TopicChanges(tx, topic, herald, now).store(reading)
    listed = [post.id for post in reading.posts if post.id not in reading.queued]
    topic.section, topic.last_post = reading.section, listed[-1] if listed else None
    topic.replies = reading.first_rank + len(listed) - 1
    if any(post.pieces for post in reading.posts):
        forum_context.note_merging(context.row(tx))
    window = context.merge_window
    if not (window or context.dialect.merge_window):  # where only an extension would merge
        window = forum_context.merge_window(context.row(tx))
    last = reading.posts[-1] if reading.posts and window else None
    topic.may_merge = (
        last is not None
        and last.author_id not in (None, herald)
        and now < last.time + last.precision + window
    )


def note_failure(context: ForumContext, topic: TopicRow, error: Explained) -> None:
    with context.db.writing() as tx:
        _note_trouble(tx, context, topic, error, "topic_out_of_reach", patience=troubles.PATIENCE)


def _note_trouble(
    tx: Session,
    context: ForumContext,
    topic: TopicRow,
    error: Explained,
    tell: str,
    patience: timedelta = timedelta(),
) -> None:
    key, now = troubles.unreadable(topic.id), context.clock.now()
    since = troubles.report(
        tx, context, key, error, topic.game_id, stops_clocks=True, tell=tell, patience=patience
    )
    passing = now < since + patience
    tx.get_one(TopicRow, topic.id).reread_at = now if passing else now + _RECHECK_EVERY


def _open_since(tx: Session, topic: TopicRow) -> datetime:
    """The open phase, and the texts of an earlier one that the arbiter has before him."""
    game = tx.get_one(GameRow, topic.game_id)
    judged = PostRow.number.in_(game.summary.get("judged", []))
    times = tx.scalars(select(PostRow.posted_at).filter_by(topic_id=topic.id).where(judged))
    return min([game.phase_since, *times])


def _anchor(tx: Session, topic: TopicRow, before: datetime | None) -> Anchor | None:
    query = select(PostRow).where(PostRow.topic_id == topic.id, PostRow.rank.is_not(None))
    if before is not None:
        query = query.where(PostRow.posted_at < before)
    post = tx.scalar(query.order_by(PostRow.rank.desc()).limit(1))
    return Anchor(post.number, post.rank or 0) if post else None


# Taking a game to another topic: the one that its own was merged into, or the arbiter's choice.


def follow_letter(
    context: ForumContext, letter: LetterRow, number: int, reading: TopicReading
) -> bool:
    """Whether that topic really holds our letter, and no other game."""
    from service.worker.send import outbox  # not for an idle tick to load

    post = next((post for post in reading.posts if post.id == letter.post), None)
    if post is None or post.author_id != context.forum.me().id:
        return False
    if not (
        letter.is_tableau or letter.reference in [m.reference for m in recovery.marks_of(post)]
    ):
        return False
    with context.db.writing() as tx:
        topic = tx.get_one(TopicRow, letter.topic_id)
        game = tx.get_one(GameRow, topic.game_id)
        try:
            free_topic(tx, context, str(number))
        except Invalid:
            return False
        _move(tx, context, topic, number)
        # Its own posts are known up to the last read; any other before that is the other topic's.
        row = context.row(tx)
        last_read = row.read_at and row.read_at + timedelta(seconds=row.skew)
        topic.since = game.blocked_since or last_read or game.opened_at
        if not game.finished_at:
            outbox.tell_arbiters(tx, context, game, "topic_followed", post=letter.post)
    return True


def lost_topic(tx: Session, game: GameRow) -> TopicRow | None:
    """The first of its topics that cannot be read or written."""
    keys = set(tx.scalars(select(TroubleRow.key).filter_by(game_id=game.id)))
    topics = tx.scalars(select(TopicRow).filter_by(game_id=game.id).order_by(TopicRow.id))
    return next(
        (t for t in topics if keys & {troubles.unreadable(t.id), troubles.unwritable(t.id)}), None
    )


def by_command(tx: Session, context: ForumContext, game: GameRow, written: str) -> None:
    """With no address, to a new topic in the same section."""
    from service.rules.core.notices import Audience, Kind, Notice
    from service.worker.send import outbox  # not for an idle tick to load

    if (topic := lost_topic(tx, game)) is None:
        return
    try:
        number = free_topic(tx, context, written.strip(" :<>")) if written.strip() else None
    except Invalid as error:
        outbox.tell_arbiters(tx, context, game, "not_moved", cause=error.french)
        return
    _move(tx, context, topic, number)
    topic.since = context.forum_time(tx).replace(microsecond=0)
    sent = update(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT)
    tx.execute(sent.values(fate=Fate.LOST))
    to = Audience.BACKSTAGE if topic.backstage else Audience.TOPIC
    notice = Notice(to=to, kind=Kind.RESULT, template="topic#moved_here", slot="moved")
    outbox.put_first(tx, context, game, notice, rank=-2)
    if not (topic.backstage or game.is_table):
        game.tableau_post = game.tableau_digest = None
        tableau = Notice(to=to, kind=Kind.RESULT, template=TABLEAU, slot="tableau")
        outbox.put_first(tx, context, game, tableau, rank=-3)


def _move(tx: Session, context: ForumContext, topic: TopicRow, number: int | None) -> None:
    topic.number, topic.last_post, topic.replies, topic.reread_at = number, None, None, None
    tx.execute(update(PostRow).filter_by(topic_id=topic.id).values(rank=None))
    keys = (troubles.unreadable(topic.id), troubles.unwritable(topic.id))
    troubles.clear(tx, context, *keys, troubles.uneditable(topic.game_id))
