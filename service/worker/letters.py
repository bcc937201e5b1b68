"""What becomes of a letter, and what that means for its game."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.errors import Explained
from service.forums.interface import Receipt
from service.rules.events import Delivered
from service.rules.notices import Kind
from service.rules.sitting import Sitting
from service.store.tables import Fate, GameRow, LetterRow, NoticeRow, TopicRow
from service.worker import ledger, outbox, troubles
from service.worker.documents import record_of
from service.worker.station import Station

MOST_ATTEMPTS = 7
_REST = timedelta(seconds=15)


def opens_topic(tx: Session, letter: LetterRow) -> bool:
    unopened = letter.topic_id is not None and tx.get_one(TopicRow, letter.topic_id).number is None
    return unopened or letter.is_tableau


def delivered(
    tx: Session, station: Station, letter: LetterRow, time: datetime, receipt: Receipt | None = None
) -> None:
    letter.fate = Fate.SENT
    troubles.clear(tx, station, troubles.unsettled(letter.id))
    if letter.member is not None:
        troubles.clear(tx, station, troubles.unreachable(letter.game_id, letter.member))
    if letter.topic_id is not None and receipt is not None:
        topic = tx.get_one(TopicRow, letter.topic_id)
        topic.number = topic.number or receipt.topic
        if letter.is_tableau:
            tx.get_one(GameRow, topic.game_id).tableau_post = receipt.post
    _start_clocks(tx, station, letter, time, frozenset(letter.announces))


def take_back(tx: Session, station: Station, letter: LetterRow) -> list[NoticeRow]:
    """It surely never went out: its notices return to the outbox, to be worded afresh."""
    notices = list(tx.scalars(select(NoticeRow).filter_by(letter_id=letter.id)))
    for notice in notices:
        notice.letter_id = None
    troubles.clear(tx, station, troubles.unsettled(letter.id))
    tx.delete(letter)
    if letter.game_id is not None:
        game = tx.get_one(GameRow, letter.game_id)
        outbox.drop_overtaken(tx, game, record_of(game).timers.keys())
    return notices


def may_try_again(tx: Session, letter: LetterRow) -> bool:
    attempts = tx.scalars(select(NoticeRow.attempts).filter_by(letter_id=letter.id))
    return max(attempts, default=0) + 1 < MOST_ATTEMPTS


def put_off(tx: Session, station: Station, letter: LetterRow) -> None:
    """The same, for the next free slot at first, then for ever later ones."""
    for notice in tx.scalars(select(NoticeRow).filter_by(letter_id=letter.id)):
        notice.not_before = station.clock.now() + _REST * (2**notice.attempts - 1)
        notice.attempts += 1
    take_back(tx, station, letter)


def give_up(
    tx: Session, station: Station, letter: LetterRow, error: Explained, time: datetime
) -> None:
    """A PM is dropped, and the game goes on. A post is kept until its topic can take it."""
    game = letter.game_id
    if letter.member is not None:
        letter.fate = Fate.REJECTED
        key, name = troubles.unreachable(game, letter.member), _name_of(tx, letter)
        if game is not None:
            troubles.report(tx, station, key, error, game, tell="pm_rejected", name=name)
        _start_clocks(tx, station, letter, time, frozenset())
    elif letter.topic_id is not None:
        for notice in take_back(tx, station, letter):
            notice.attempts = 0
        if not troubles.find(tx, station, troubles.unreadable(letter.topic_id)):
            key = troubles.unwritable(letter.topic_id)
            troubles.report(tx, station, key, error, game, stops_clocks=True, tell="post_rejected")


def leave_to_arbiter(
    tx: Session, station: Station, letter: LetterRow, fate: Fate, why: Explained
) -> None:
    letter.fate = fate
    key, name = troubles.unsettled(letter.id), letter.member and _name_of(tx, letter)
    troubles.report(
        tx,
        station,
        key,
        why,
        letter.game_id,
        tell="letter_in_doubt",
        reference=letter.reference,
        name=name,
    )


def _start_clocks(
    tx: Session, station: Station, letter: LetterRow, time: datetime, announced: frozenset[str]
) -> None:
    if letter.game_id is None:
        return
    needed = [outbox.PRIORITY[Kind.SECRET], outbox.PRIORITY[Kind.ACKNOWLEDGEMENT]]
    owed = select(NoticeRow.wait).filter_by(game_id=letter.game_id).where(outbox.WAITING)
    owing = frozenset(filter(None, tx.scalars(owed.where(NoticeRow.priority.in_(needed)))))
    ledger.apply(
        tx, station, tx.get_one(GameRow, letter.game_id), Delivered(time, announced, owing)
    )


def _name_of(tx: Session, letter: LetterRow) -> str:
    if letter.game_id is not None:
        sitting = Sitting(record_of(tx.get_one(GameRow, letter.game_id)))
        names = {seat.member: seat.name for seat in sitting.game.seats}
        names |= {arbiter.id: arbiter.name for arbiter in sitting.record.arbiters}
        if letter.member in names:
            return str(names[letter.member])
    return f"membre n° {letter.member}"
