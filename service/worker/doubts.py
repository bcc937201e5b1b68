"""Letters that may or may not have gone out: look for them before sending anything else."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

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
_AWAITS_APPROVAL = Explained(
    "The herald's post awaits a moderator; approve it, and take the account out of the group of "
    "newly registered members.",
    "Il attend l’approbation d’un modérateur.",
)
_NEVER_ARRIVES = Explained(
    "The forum fails on this message every time; look in its error log.",
    "Le forum tombe en erreur à chaque envoi de ce message.",
)


@dataclass(frozen=True)
class _Found:
    receipt: Receipt | None = None
    time: datetime | None = None
    queued: bool = False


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
    if letter.look_at is None:  # the process died while sending it
        with station.db.writing() as tx:
            tx.get_one(LetterRow, letter.id).look_at = now + SETTLING
    if letter.look_at is None or letter.look_at > now:
        return letter.fate != Fate.IN_DOUBT
    try:
        found = _look_for(station, letter)
    except (OutOfReach, Unavailable) as error:
        if isinstance(error, Unavailable) and error.retry_after is not None:
            raise
        return _cannot_tell(station, letter, error)
    seen_at = station.forum.now()
    with station.db.writing() as tx:
        row = tx.get(LetterRow, letter.id)
        if row is None or row.fate != letter.fate:  # the arbiter has answered meanwhile
            return True
        if found and not found.queued:
            # A post that waited for approval bears the date of its writing, not of its appearance.
            time = seen_at if row.fate == Fate.QUEUED else found.time or seen_at
            letters.delivered(tx, station, row, time, found.receipt)
        elif found or row.fate == Fate.QUEUED:
            await_approval(tx, station, row)
        elif letters.may_try_again(tx, row):
            letters.put_off(tx, station, row)
        else:
            letters.give_up(tx, station, row, _NEVER_ARRIVES, seen_at)
    return True


def await_approval(tx: Session, station: Station, letter: LetterRow) -> None:
    letter.look_at = station.clock.now() + RECHECK
    letters.leave_to_arbiter(tx, station, letter, Fate.QUEUED, _AWAITS_APPROVAL)


def _look_for(station: Station, letter: LetterRow) -> _Found | None:
    forum = station.forum
    if letter.topic_id is None:
        return _Found() if forum.has_sent_pm(letter.reference) else None
    with station.db.reading() as tx:
        topic = tx.get_one(TopicRow, letter.topic_id)
    if topic.number is None:
        receipt = forum.find_topic(topic.section, letter.reference)
        if receipt is None or receipt.topic is None:
            return None
        return _Found(receipt, queued=receipt.post in forum.read_topic(receipt.topic).queued)
    queued = topics.fetch(station, topic, whole_phase=True).queued
    with station.db.reading() as tx:
        ours = select(PostRow).filter_by(topic_id=topic.id, reference=letter.reference)
        post = tx.scalar(ours)
    if post is None:
        return None
    still_queued = post.number in queued or (post.rank is None and letter.fate == Fate.QUEUED)
    return _Found(Receipt(topic.number, post.number), post.posted_at, still_queued)


def _cannot_tell(station: Station, letter: LetterRow, error: Explained) -> bool:
    with station.db.writing() as tx:
        row = tx.get_one(LetterRow, letter.id)
        row.failed_looks += 1
        if row.fate == Fate.IN_DOUBT and row.failed_looks >= _MOST_FAILED_LOOKS:
            letters.leave_to_arbiter(tx, station, row, Fate.UNKNOWN, error)
        if row.fate != Fate.IN_DOUBT:
            row.look_at = station.clock.now() + RECHECK
        return row.fate != Fate.IN_DOUBT
