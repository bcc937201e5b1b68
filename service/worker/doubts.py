"""Letters that may or may not have gone out: look for them before sending anything else."""

from datetime import datetime, timedelta

from sqlalchemy import select

from parsers.errors import Explained
from service.forums.errors import OutOfReach, Unavailable
from service.forums.interface import Receipt
from service.store.tables import Fate, LetterRow, PostRow, TopicRow
from service.worker import letters, topics
from service.worker.station import Station

# A slow forum may still be storing what it has not answered.
SETTLING = timedelta(minutes=1)
RECHECK = timedelta(minutes=5)
_MOST_FAILED_LOOKS = 3


def settle(station: Station) -> bool:
    """Whether the way is clear for new letters."""
    unsettled = (Fate.IN_DOUBT, Fate.QUEUED, Fate.UNKNOWN)
    with station.db.reading() as tx:
        query = select(LetterRow).filter_by(forum=station.name).where(LetterRow.fate.in_(unsettled))
        doubtful = tx.scalars(query).all()
    settled = [_settle(station, letter) for letter in doubtful]
    return all(settled)


def _settle(station: Station, letter: LetterRow) -> bool:
    now = station.clock.now()
    in_doubt = letter.fate == Fate.IN_DOUBT
    if letter.look_at is None:  # the process died while sending it
        with station.db.writing() as tx:
            tx.get_one(LetterRow, letter.id).look_at = now + SETTLING
    if letter.look_at is None or letter.look_at > now:
        return not in_doubt
    try:
        found = _look_for(station, letter)
    except (OutOfReach, Unavailable) as error:
        if isinstance(error, Unavailable) and error.retry_after is not None:
            raise
        return _cannot_tell(station, letter, error)
    with station.db.writing() as tx:
        row = tx.get(LetterRow, letter.id)
        if row is None or row.fate != letter.fate:  # the arbiter has answered meanwhile
            return True
        if found:
            letters.delivered(tx, station, row, *found)
        elif row.fate == Fate.QUEUED:
            row.look_at = now + RECHECK
        elif letters.may_try_again(tx, row):
            letters.put_off(tx, station, row)
        else:
            letters.give_up(tx, station, row, _NEVER_ARRIVES, station.forum.now())
    return True


_NEVER_ARRIVES = Explained(
    "The forum fails on this message every time; look in its error log.",
    "Le forum tombe en erreur à chaque envoi de ce message.",
)


def _look_for(station: Station, letter: LetterRow) -> tuple[datetime, Receipt | None] | None:
    forum = station.forum
    if letter.topic_id is None:
        return (forum.now(), None) if forum.has_sent_pm(letter.reference) else None
    with station.db.reading() as tx:
        topic = tx.get_one(TopicRow, letter.topic_id)
    if topic.number is None:
        receipt = forum.find_topic(topic.section, letter.reference)
        return (forum.now(), receipt) if receipt else None
    topics.fetch(station, topic, whole_phase=False)
    with station.db.reading() as tx:
        post = tx.scalar(select(PostRow).filter_by(topic_id=topic.id, reference=letter.reference))
    if post is None:
        return None
    # A post that waited for approval bears the date of its writing, not of its appearance.
    time = forum.now() if letter.fate == Fate.QUEUED else post.posted_at
    return time, Receipt(topic.number, post.number)


def _cannot_tell(station: Station, letter: LetterRow, error: Explained) -> bool:
    with station.db.writing() as tx:
        row = tx.get_one(LetterRow, letter.id)
        row.failed_looks += 1
        if row.fate == Fate.IN_DOUBT and row.failed_looks >= _MOST_FAILED_LOOKS:
            letters.leave_to_arbiter(tx, station, row, Fate.UNKNOWN, error)
        if row.fate != Fate.IN_DOUBT:
            row.look_at = station.clock.now() + RECHECK
        return row.fate != Fate.IN_DOUBT
