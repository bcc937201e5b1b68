"""Reading one topic, and storing what is new in it: posts, edits and deletions."""

import hashlib
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from parsers.pages.model import Post
from service.forums.errors import OutOfReach
from service.forums.interface import Anchor, TopicReading
from service.store.tables import GameRow, MessageRow, PostRow, Source, TopicRow
from service.worker import troubles
from service.worker.references import reference_in
from service.worker.station import Station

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
        trouble = error, "topic_out_of_reach"
    key = troubles.unreadable(topic.id)
    with station.db.writing() as tx:
        if trouble:
            _note_trouble(tx, station, topic, *trouble)
        elif key in troubles.current(tx, station):
            troubles.clear(tx, station, key, troubles.uneditable(topic.game_id))
    return trouble is None


def fetch(station: Station, topic: TopicRow, *, whole_phase: bool) -> TopicReading:
    """Read and store from the last known post, or from the start of the open phase."""
    with station.db.reading() as tx:
        phase_since = tx.get_one(GameRow, topic.game_id).phase_since
        anchor = _anchor(tx, topic, phase_since if whole_phase else None)
    reading = station.forum.read_topic(topic.number or 0, anchor)
    herald, seen_at = station.forum.me().id, station.forum.now()
    with station.db.writing() as tx:
        row = tx.get_one(TopicRow, topic.id)
        _Harvest(tx, station, row, herald, seen_at).store(reading)
        listed = [post.id for post in reading.posts if post.id not in reading.queued]
        row.section, row.last_post = reading.section, listed[-1] if listed else None
        row.replies = reading.first_rank + len(listed) - 1
        if whole_phase:
            row.reread_at = station.clock.now() + REREAD_EVERY
    return reading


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


def _anchor(tx: Session, topic: TopicRow, before: datetime | None) -> Anchor | None:
    query = select(PostRow).where(PostRow.topic_id == topic.id, PostRow.rank.is_not(None))
    if before is not None:
        query = query.where(PostRow.posted_at < before)
    post = tx.scalar(query.order_by(PostRow.rank.desc()).limit(1))
    return Anchor(post.number, post.rank or 0) if post else None


class _Harvest:
    def __init__(
        self, tx: Session, station: Station, topic: TopicRow, herald: int, seen_at: datetime
    ) -> None:
        self._tx = tx
        self._forum = station.name
        self._topic = topic
        self._herald = herald
        game = tx.get_one(GameRow, topic.game_id)
        self._opened_at = game.opened_at
        # An edit has no date of its own. One found by the read before a resolution is in time.
        self._seen_at = min(seen_at, game.ends_at or seen_at)

    def store(self, reading: TopicReading) -> None:
        of_topic = select(PostRow).where(PostRow.topic_id == self._topic.id)
        rows = [
            *self._tx.scalars(of_topic.where(PostRow.rank >= reading.first_rank)),
            *self._tx.scalars(of_topic.where(PostRow.rank.is_(None))),
        ]
        known = {row.number: row for row in rows}
        for rank, post in enumerate(reading.posts, reading.first_rank):
            row = known.pop(post.id, None)
            if row is None and reading.first_rank:
                row = self._tx.get(PostRow, (self._topic.id, post.id))
            row = self._revisit(row, post) if row else self._meet(post)
            row.rank, row.queued = rank, post.id in reading.queued
            if row.queued:
                row.hidden_at = self._seen_at
        for row in known.values():
            if row.rank is not None:
                self._miss(row)

    def _meet(self, post: Post) -> PostRow:
        row = PostRow(
            topic_id=self._topic.id,
            number=post.id,
            posted_at=post.time,
            digest=_digest(post),
            revision=0,
        )
        self._tx.add(row)
        if post.author_id == self._herald:
            row.reference = reference_in(post.text)
        else:
            self._record(row, post, post.time)
        return row

    def _revisit(self, row: PostRow, post: Post) -> PostRow:
        if post.author_id != self._herald and row.digest != (digest := _digest(post)):
            row.digest, row.revision = digest, row.revision + 1
            self._record(row, post, self._seen_at)
        return row

    def _miss(self, row: PostRow) -> None:
        row.rank = None
        last = self._tx.scalar(
            select(MessageRow).filter_by(
                forum=self._forum,
                source=Source.POST,
                number=row.number,
                revision=row.revision,
                topic_id=self._topic.id,
            )
        )
        if last is not None:
            row.revision += 1
            post = Post(row.number, last.author_id, last.author, row.posted_at, last.text)
            self._record(row, post, self._seen_at, deleted=True)

    def _record(self, row: PostRow, post: Post, time: datetime, *, deleted: bool = False) -> None:
        # A guest never plays, and what an existing topic held before the game is no move.
        counts = post.author_id is not None and post.time >= self._opened_at
        self._tx.add(
            MessageRow(
                forum=self._forum,
                source=Source.POST,
                number=post.id,
                revision=row.revision,
                topic_id=self._topic.id,
                game_id=self._topic.game_id,
                author_id=post.author_id,
                author=post.author,
                time=max(time, post.time),
                text=post.text,
                images=[asdict(image) for image in post.images],
                deleted=deleted,
                outcome=None if counts else "ignored",
            )
        )


def _digest(post: Post) -> str:
    words = [*post.text.split(), *(f"{i.address}#{i.attachment}" for i in post.images)]
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:32]
