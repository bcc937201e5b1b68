"""Posts of ours that have gone from their topic: deleted, or lost with a restore of the forum."""

# The rules are imported where they are used: most readings need none.
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.forums import refusals
from service.forums.interface import TopicReading
from service.store.tables import Fate, GameRow, LetterRow, NoticeRow, PostRow, TopicRow
from service.worker import troubles
from service.worker.read import holds
from service.worker.station import Station

TABLEAU = "tableau#tableau"
_AGAIN = "topic#posted_again"


def check_is_ours(tx: Session, topic: TopicRow, reading: TopicReading) -> None:
    """A restored forum gives the number of a topic that it has lost to the next new one."""
    first = select(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT).order_by(LetterRow.id)
    if reading.first_rank or topic.since or not reading.posts:
        return
    letter = tx.scalar(first.limit(1))
    if letter is None or letter.sent_at is None or reading.posts[0].time <= letter.sent_at:
        return
    rows = (tx.get(PostRow, (topic.id, post.id)) for post in reading.posts)
    met = (row and row.posted_at >= p.time for row, p in zip(rows, reading.posts, strict=True))
    marks = [mark.reference for post in reading.posts for mark in holds.marks_of(post)]
    if not (any(met) or tx.scalar(first.where(LetterRow.reference.in_(marks)).limit(1))):
        raise refusals.topic_out_of_reach(topic.number or 0)


def post_again(tx: Session, station: Station, topic: TopicRow, reading: TopicReading) -> None:
    """The tableau, and our last posts. One that later ones have outlived is not missed."""
    game = tx.get_one(GameRow, topic.game_id)
    if game.hold:
        return
    sent = select(LetterRow).filter_by(topic_id=topic.id, fate=Fate.SENT)
    sent = sent.where(LetterRow.post.is_not(None)).order_by(LetterRow.id.desc())
    herald, lost = station.row(tx).herald, list[LetterRow]()
    own = {post.id: post for post in reading.posts if post.author_id == herald}

    def has_gone(letter: LetterRow) -> bool:
        if letter.post in own:
            marks = [mark.reference for mark in holds.marks_of(own[letter.post])]
            return bool(marks) and not letter.is_tableau and letter.reference not in marks
        row = tx.get(PostRow, (topic.id, letter.post))
        return not (row and row.rank is not None and row.rank < reading.first_rank)

    for letter in tx.scalars(sent.filter_by(is_tableau=False)):
        if not has_gone(letter):
            break
        lost.append(letter)
    tableau = tx.scalar(sent.filter_by(is_tableau=True).limit(1))
    if lost and not (game.finished_at and reading.locked):
        _requeue(tx, station, game, topic, lost)
    if tableau and has_gone(tableau) and not game.finished_at:
        from service.rules.core.notices import Audience, Kind, Notice
        from service.worker.send import outbox

        tableau.fate, game.tableau_post, game.tableau_digest = Fate.LOST, None, None
        notice = Notice(to=Audience.TOPIC, kind=Kind.RESULT, template=TABLEAU)
        outbox.put_first(tx, station, game, notice, rank=-3)


def _requeue(
    tx: Session, station: Station, game: GameRow, topic: TopicRow, lost: list[LetterRow]
) -> None:
    held = select(NoticeRow).where(NoticeRow.letter_id.in_([letter.id for letter in lost]))
    rows = tx.scalars(held).all()
    for letter in lost:
        letter.fate = Fate.LOST
    game.tableau_digest, game.tableau_stale = None, True
    # A moderator who deletes it twice means it.
    from service.rules.core.notices import Audience, Kind, Notice
    from service.worker.documents import notice_of
    from service.worker.send import outbox

    if any(notice_of(row).template == _AGAIN for row in rows):
        return
    for row in rows:
        row.letter_id, row.queued_at = None, station.clock.now()
    troubles.stop_clocks(tx, station, game)
    to = Audience.BACKSTAGE if topic.backstage else Audience.TOPIC
    notice = Notice(to=to, kind=Kind.RESULT, template=_AGAIN, slot="again")
    outbox.put_first(tx, station, game, notice, rank=-2)
