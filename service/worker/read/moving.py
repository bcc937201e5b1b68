"""Taking a game to another topic: the one that its own was merged into, or the arbiter's choice."""

from datetime import timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from parsers.errors import Invalid
from service.forums.interface import TopicReading
from service.rules.core.notices import Audience, Kind, Notice
from service.store.tables import Fate, GameRow, LetterRow, PostRow, TopicRow, TroubleRow
from service.worker import troubles
from service.worker.admin.free_topics import free_topic
from service.worker.read import holds
from service.worker.read.lost_posts import TABLEAU
from service.worker.send import outbox
from service.worker.station import Station


def follow(station: Station, letter: LetterRow, number: int, reading: TopicReading) -> bool:
    """Whether that topic really holds our letter, and no other game."""
    post = next((post for post in reading.posts if post.id == letter.post), None)
    if post is None or post.author_id != station.forum.me().id:
        return False
    if not (letter.is_tableau or letter.reference in [m.reference for m in holds.marks_of(post)]):
        return False
    with station.db.writing() as tx:
        topic = tx.get_one(TopicRow, letter.topic_id)
        game = tx.get_one(GameRow, topic.game_id)
        try:
            free_topic(tx, station, str(number))
        except Invalid:
            return False
        _move(tx, station, topic, number)
        # Its own posts are known up to the last read; any other before that is the other topic's.
        row = station.row(tx)
        last_read = row.read_at and row.read_at + timedelta(seconds=row.skew)
        topic.since = game.blocked_since or last_read or game.opened_at
        if not game.finished_at:
            outbox.tell_arbiters(tx, station, game, "topic_followed", post=letter.post)
    return True


def lost_topic(tx: Session, game: GameRow) -> TopicRow | None:
    """The first of its topics that cannot be read or written."""
    keys = set(tx.scalars(select(TroubleRow.key).filter_by(game_id=game.id)))
    topics = tx.scalars(select(TopicRow).filter_by(game_id=game.id).order_by(TopicRow.id))
    return next(
        (t for t in topics if keys & {troubles.unreadable(t.id), troubles.unwritable(t.id)}), None
    )


def by_command(tx: Session, station: Station, game: GameRow, written: str) -> None:
    """With no address, to a new topic in the same section."""
    if (topic := lost_topic(tx, game)) is None:
        return
    try:
        number = free_topic(tx, station, written.strip(" :<>")) if written.strip() else None
    except Invalid as error:
        outbox.tell_arbiters(tx, station, game, "not_moved", cause=error.french)
        return
    _move(tx, station, topic, number)
    topic.since = station.forum_time(tx).replace(microsecond=0)
    sent = update(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT)
    tx.execute(sent.values(fate=Fate.LOST))
    to = Audience.BACKSTAGE if topic.backstage else Audience.TOPIC
    notice = Notice(to=to, kind=Kind.RESULT, template="topic#moved_here", slot="moved")
    outbox.put_first(tx, station, game, notice, rank=-2)
    if not topic.backstage:
        game.tableau_post = game.tableau_digest = None
        tableau = Notice(to=to, kind=Kind.RESULT, template=TABLEAU, slot="tableau")
        outbox.put_first(tx, station, game, tableau, rank=-3)


def _move(tx: Session, station: Station, topic: TopicRow, number: int | None) -> None:
    topic.number, topic.last_post, topic.replies, topic.reread_at = number, None, None, None
    tx.execute(update(PostRow).filter_by(topic_id=topic.id).values(rank=None))
    keys = (troubles.unreadable(topic.id), troubles.unwritable(topic.id))
    troubles.clear(tx, station, *keys, troubles.uneditable(topic.game_id))
