"""Reading one topic, and keeping track of whether it can be played in."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.pages.model import Post
from service.forums.errors import ForumError, OutOfReach, is_forum_wide
from service.forums.interface import Anchor, TopicReading
from service.store.tables import GameRow, LetterRow, PostRow, TopicRow
from service.worker import learnt, troubles
from service.worker.read import holds, lost_posts, timekeeping, unknown_games
from service.worker.read.topic_changes import TopicChanges
from service.worker.station import JUMP, Station

REREAD_EVERY = timedelta(minutes=15)
_RECHECK_EVERY = timedelta(minutes=5)
_LOCKED = Explained(
    "The topic is locked; have it unlocked, or have the arbiter stop the game.",
    "Le sujet est verrouillé ; faites-le rouvrir, ou faites arrêter la partie.",
)


def read(station: Station, topic: TopicRow, *, whole_phase: bool) -> bool:
    """`fetch`, and keep track of whether players can post there. Returns that."""
    try:
        locked = fetch(station, topic, whole_phase=whole_phase).locked
        trouble = (_LOCKED, "topic_locked") if locked else None
    except OutOfReach as error:
        if follow(station, topic):
            return True
        trouble = error, "topic_out_of_reach"
    key = troubles.unreadable(topic.id)
    with station.db.writing() as tx:
        if trouble:
            _note_trouble(tx, station, topic, *trouble)
        elif key in troubles.current(tx, station):
            troubles.clear(tx, station, key, troubles.uneditable(topic.game_id))
    return trouble is None


def follow(station: Station, topic: TopicRow) -> bool:
    """Whether it was merged into another topic, which has now been read in its place."""
    from service.worker.read import moving  # not for every reading to load

    own = select(LetterRow).filter_by(topic_id=topic.id).where(LetterRow.post.is_not(None))
    with station.db.reading() as tx:
        letter = tx.scalar(own.order_by(LetterRow.id.desc()).limit(1))
    try:
        number = station.forum.topic_of(letter.post) if letter and letter.post else None
        reading = station.forum.read_topic(number) if number and number != topic.number else None
    except ForumError as error:
        if is_forum_wide(error):
            raise
        return False
    if not (letter and number and reading and moving.follow(station, letter, number, reading)):
        return False
    topic.number = number
    return read(station, topic, whole_phase=True)


def fetch(station: Station, topic: TopicRow, *, whole_phase: bool) -> TopicReading:
    """Read and store from the last known post, or from the start of the open phase."""
    with station.db.reading() as tx:
        anchor = _anchor(tx, topic, _open_since(tx, topic) if whole_phase else None)
    reading = station.forum.read_topic(topic.number or 0, anchor)
    timekeeping.compare_with_posts(station, topic, reading.posts)
    herald, seen_at = station.forum.me().id, station.forum_now()
    reading = replace(reading, posts=_none_in_the_future(reading.posts, seen_at))
    with station.db.writing() as tx:
        row = tx.get_one(TopicRow, topic.id)
        lost_posts.check_is_ours(tx, row, reading)
        keep(tx, station, row, reading, herald, seen_at)
        holds.find_strays(tx, station, row, reading.posts, seen_at)
        lost_posts.post_again(tx, station, row, reading)
        if whole_phase:
            row.reread_at = station.clock.now() + REREAD_EVERY
    own = (post for post in reading.posts if post.author_id == herald)
    unknown_games.note(station, {m.game for post in own for m in holds.marks_of(post) if m.game})
    return reading


def _none_in_the_future(posts: list[Post], now: datetime) -> list[Post]:
    """Those that were written before the forum's clock was put back."""
    return [replace(post, time=now) if post.time > now + JUMP else post for post in posts]


def keep(
    tx: Session,
    station: Station,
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
        learnt.note_merging(station.row(tx))
    window = station.merge_window
    if not (window or station.dialect.merge_window):  # where only an extension would merge
        window = learnt.merge_window(station.row(tx))
    last = reading.posts[-1] if reading.posts and window else None
    topic.may_merge = (
        last is not None
        and last.author_id not in (None, herald)
        and now < last.time + last.precision + window
    )


def note_failure(station: Station, topic: TopicRow, error: Explained) -> None:
    with station.db.writing() as tx:
        _note_trouble(tx, station, topic, error, "topic_out_of_reach", patience=troubles.PATIENCE)


def _note_trouble(
    tx: Session,
    station: Station,
    topic: TopicRow,
    error: Explained,
    tell: str,
    patience: timedelta = timedelta(),
) -> None:
    key, now = troubles.unreadable(topic.id), station.clock.now()
    since = troubles.report(
        tx, station, key, error, topic.game_id, stops_clocks=True, tell=tell, patience=patience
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
